"""A bot that is renamed, hidden or deleted takes its old name off all that it played."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.services.account import delete_account
from bots.models import Bot, Series, SeriesMatch
from bots.services.authoring import clean_bot_name
from bots.services.versions import find_version, landmarks
from core.refusals import Refusal
from games.models import Match, Seat, Table
from games.services.tables import stop_table
from tests.support.events import Night
from tests.support.server import ROOT
from tournaments.models import AuditLine, Entry, Player


@pytest.fixture
def bot(make_bot, make_user, api, run_jobs):
    """Nasty, which has played in a series and at an event's table."""
    bot = make_bot(make_user("rex"), "Nasty")
    teams = {"team0": landmarks()["greedy"], "team1": bot.playing}
    series = Series.objects.create(first=bot.playing, second=teams["team0"], rated=True, length=1)
    match = Match.objects.create(origin="series:1.0", players=["greedy", "Nasty@1"] * 2)
    SeriesMatch.objects.create(match=match, series=series, **teams)
    night = Night(api(make_user("dot")), run_jobs).open("single_elimination", 0, venue="online")
    night.enter("bot:nasty", "bot:greedy")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    run_jobs("advance_event")
    stop_table(Table.objects.get().pk, "abandoned")
    return bot


def holders_of(word):
    """How many rows of each model hold the word."""
    models = (Match, Seat, Player, Entry, AuditLine)
    return [sum(word in str(row).casefold() for row in model.objects.values()) for model in models]


def test_a_renamed_bot_plays_on_and_a_hidden_one_does_not(bot, mod, api):
    before = holders_of("nasty")
    assert all(before)
    renaming = mod.act("rename", bot=bot.pk, name="Nice")
    assert (holders_of("nasty"), holders_of("nice")) == ([0] * 5, before)
    assert find_version(Player.objects.get(name="Nice").bot) == bot.playing
    with pytest.raises(Refusal, match="removed that name"):
        clean_bot_name("NASTY")
    hiding = mod.act("hide", bot=bot.pk)
    assert holders_of("nice") == [0] * 5
    assert len(api().get("/api/v1/ladder/").json()["results"]) == len(landmarks())
    mod.undo(hiding)
    mod.undo(renaming)
    assert holders_of("nasty") == before
    assert "Nasty" in api().get("/api/v1/ladder/").text


@pytest.mark.parametrize("with_its_account", [False, True])
def test_a_deleted_bots_name_goes(bot, api, with_its_account):
    if with_its_account:
        delete_account(bot.owner)
    else:
        assert api(bot.owner).delete(f"/api/v1/bots/{bot.pk}/").status_code == 204
    assert holders_of("nasty") == [0] * 5
    assert Match.objects.get(origin="series:1.0").players == ["greedy", "Deleted bot@1"] * 2


def test_the_name_of_one_that_version_1_deleted_goes_on_upgrading(bot):
    migrations = [
        import_module(f"{app}.migrations.{path.stem}")
        for app in ("bots", "tournaments")
        for path in ROOT.glob(f"{app}/migrations/*_forget_deleted_names.py")
    ]

    def migrate():
        for migration in migrations:
            for operation in migration.Migration.operations:
                operation.code(apps, None)

    before = holders_of("nasty")
    migrate()
    assert holders_of("nasty") == before
    Bot.objects.filter(pk=bot.pk).update(deleted=True, name="Deleted bot", owner=None, playing=None)
    migrate()
    assert holders_of("nasty") == [0] * 5
