"""Version 1.0 let an upload be called master. It makes way for the built-in bot, and loses nothing."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from bots.models.bot import key_of
from tests.release.stored import FULL_SETS
from tests.support.server import Site

# Where 1.0 stored the name of the bot "kept", which has rated matches and is in finished and running events.
COLUMNS = [
    ("bots_bot", "name"),
    ("games_match", "players"),
    ("games_seat", "name"),
    ("games_seat", "bot"),
    ("tournaments_player", "name"),
    ("tournaments_player", "bot"),
    ("tournaments_entry", "name"),
    ("tournaments_auditline", "details"),
]
RESULTS = [
    "SELECT version_id, opponent_id, wins, draws, losses FROM bots_tally",
    "SELECT version_id, wins, draws, losses FROM bots_standing",
    "SELECT id, bot_id, number FROM bots_version",
]
AS_ITS_AUTHOR = """
import json
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from unittest import mock
from bots.models import Bot
from bots.services import authoring, versions
from games.players import find_bot
from tournaments.models import Player

bot = Bot.objects.get(pk=1)
author = Client(HTTP_HOST="127.0.0.1")
author.force_login(bot.owner)

def told(client):
    return ["is now called <bdi>Master-2" in client.get(page).text for page in ("/ladder/", "/bots/1/")]

def upload(name):
    with mock.patch.object(authoring, "require_uploads"):
        return authoring.upload(bot.owner, name, SimpleUploadedFile("bot.py", b"print()")).pk

running = Player.objects.filter(entry__tournament__status="running", bot__istartswith="master")
print(json.dumps({
    "running": [versions.find_version(player.bot).bot_id for player in running],
    "built in": [find_bot("bot:Master").ref, versions.find_version("master") == versions.find_version("master@1")],
    "told": [told(author), told(Client(HTTP_HOST="127.0.0.1"))],
    "old name": [upload("master"), told(author)],
    "new name": [upload("master-2"), told(author)],
}))
"""


def database_of(site):
    return closing(sqlite3.connect(next(site.data.glob("*.sqlite3"))))


def names_and_results(site):
    with database_of(site) as database:
        names = [
            database.execute(f"SELECT id, {column} FROM {table}").fetchall() for table, column in COLUMNS
        ]
        return [dict(rows) for rows in names], [sorted(database.execute(query)) for query in RESULTS]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The site, and what it held before. Another author has the first name that the bot would be given."""
    site = Site(tmp_path_factory.mktemp("master"))
    with zipfile.ZipFile(FULL_SETS[0] / "data-folder.zip") as archive:
        archive.extractall(site.data)
    with database_of(site) as database, database:
        for table, column in COLUMNS:
            database.execute(
                f"UPDATE {table} SET {column} = replace(replace({column}, 'kept', 'Master'), 'Kept', 'Master')"
            )
        database.execute("UPDATE bots_bot SET key = ? WHERE name = 'Master'", [key_of("Master")])
        database.execute(
            "UPDATE bots_bot SET name = 'MASTER-1', key = ? WHERE name = 'broken'", [key_of("master-1")]
        )
    before = names_and_results(site)
    site.manage("upgrade")
    return site, before


def require_renamed(site, before):
    names, results = names_and_results(site)
    assert results == before[1]
    for place, old_names, new_names in zip(COLUMNS, before[0], names, strict=True):
        held = {row: name for row, name in old_names.items() if "Master" in name}
        assert held, place
        assert {row: new_names[row] for row in held} == {
            row: name.replace("Master", "Master-2") for row, name in held.items()
        }


def test_an_upgrade_renames_it_everywhere_and_tells_its_author(upgraded):
    site, before = upgraded
    require_renamed(site, before)
    assert json.loads(site.python(AS_ITS_AUTHOR).splitlines()[-1]) == {
        "running": [1, 1, 1],
        "built in": ["master", True],
        "told": [[True, True], [False, False]],
        "old name": [1, [True, True]],
        "new name": [1, [False, False]],
    }


def test_so_does_restoring_a_backup_from_before(upgraded, tmp_path):
    site, before = upgraded
    restored = Site(tmp_path)
    restored.manage("restore", str(next(site.data.glob("backups/before-upgrade-*.zip"))))
    require_renamed(restored, before)
