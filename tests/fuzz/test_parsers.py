"""Every parser that we wrote either reads its input or refuses it in words."""

import io
import json
import random
import subprocess
import sys
import zipfile
from itertools import pairwise

import openpyxl
import pytest

from bots.runner.faults import BotFault
from bots.runner.replies import checked_actions, read_actions
from bots.uploads import BadUpload, read_upload
from core.refusals import Refusal
from deploy.ops.backup.archive import FORMAT, BackupError, open_verified
from engine import PushError, Rules, read_action
from engine.records import BadRecord, replay
from games.tables.options import options_for
from tests.engine.test_matches import some_record
from tests.fuzz.mutations import EFFORT, damaged_bytes, damaged_json
from tests.support.server import ROOT, site_environment
from tests.support.uploads import zip_of
from tournaments.roster import read_roster


def outcomes(read, damage, good, refusal, tries):
    """Any other exception fails the test. Some of the damage must be noticed."""
    chance, refused = random.Random(0), 0
    for _ in range(tries * EFFORT):
        try:
            read(damage(good, chance))
        except refusal as error:
            assert str(error)
            refused += 1
    return refused


def test_actions_bot_replies_and_staged_plays():
    frames = []
    replay(some_record(), lambda deal, action, events: frames.append((deal, action)))
    refused = 0
    for (deal, _), (_, action) in pairwise(frames):
        if action:
            data, view = action.to_json(), deal.view(deal.turn)
            refused += outcomes(
                lambda one, deal=deal: deal.apply(read_action(one)), damaged_json, data, PushError, 30
            )
            outcomes(
                lambda one, view=view: options_for(view, [one], list(view.hand[:1])),
                damaged_json,
                data,
                PushError,
                5,
            )
            reply = json.dumps({"actions": [data]}).encode()
            outcomes(
                lambda line, view=view: checked_actions(view, read_actions(line)),
                damaged_bytes,
                reply,
                BotFault,
                10,
            )
    assert refused > 3000


def test_records():
    record = some_record(rules=Rules(deals=(1,)))
    assert outcomes(replay, damaged_json, record, BadRecord, 1500) > 1000
    stopped = {**record, "rules": {}, "stopped": {"reason": "forfeit", "seat": 1, "detail": ""}}
    assert outcomes(replay, damaged_json, stopped, BadRecord, 500) > 300


def workbook():
    book, made = openpyxl.Workbook(), io.BytesIO()
    for row in (["Team", "Player 1", "Player 2"], [7, "Zoë", "Bo"]):
        book.active.append(row)
    book.save(made)
    return made.getvalue()


def damaged_member(data, chance):
    """Inside a sound zip, where a checksum does not catch it first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(sorted(members))
    return zip_of({**members, name: damaged_bytes(members[name], chance)})


def test_rosters():
    for encoding in ("utf-8", "utf-16", "cp1252"):
        outcomes(
            read_roster,
            damaged_bytes,
            'Team;Player 1;Player 2\n007;"Zoë";Bo\n'.encode(encoding),
            Refusal,
            150,
        )
    assert all(
        outcomes(read_roster, damage, workbook(), Refusal, 150) for damage in (damaged_bytes, damaged_member)
    )


def test_uploads():
    upload = zip_of({"mine/bot.py": "print(1)\n" * 9, "mine/data/a.txt": "a"})
    assert outcomes(lambda data: read_upload("a.zip", data), damaged_bytes, upload, BadUpload, 2000) > 1000


def test_backups(tmp_path):
    def read(data):
        (tmp_path / "backup").write_bytes(data)
        with open_verified(tmp_path / "backup"):
            pass

    good = (ROOT / "tests" / "release" / "1.0" / "backup.zip").read_bytes()
    assert all(
        outcomes(read, damage, good, BackupError, 100) > 30 for damage in (damaged_bytes, damaged_member)
    )


CAPPED = """
import io, pathlib, resource, sys, django
django.setup()
from core.api.parser import StrictJSONParser
from core.refusals import Refusal
from bots.uploads import BadUpload, read_upload
from deploy.ops.backup.archive import BackupError, open_verified
from games.record_files import read_records
from tournaments.roster import read_roster
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20),) * 2)
bomb, line = open(sys.argv[1], "rb").read(), open(sys.argv[2], "rb")
for read in (lambda: read_upload("a.zip", bomb), lambda: read_roster(bomb), lambda: read_roster(b"a\\n" * 900_000),
             lambda: StrictJSONParser().parse(line), lambda: print(*read_records(line)),
             lambda: open_verified(pathlib.Path(sys.argv[3])).__enter__()):
    try:
        read()
    except (BackupError, BadUpload, Refusal) as refusal:
        print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_input_past_each_limit_is_refused_under_a_memory_cap(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "bomb", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("bot.py", "w") as member,
    ):
        for _ in range(200):
            member.write(b" " * 2**20)
    table = {"columns": [], "rows": 1, "sha256": "", "last_id": 0}
    manifest = json.dumps({"format": FORMAT, "migrations": [], "tables": {"t": table}})
    with zipfile.ZipFile(tmp_path / "backup", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", manifest)
        archive.writestr("tables/t.jsonl", b" " * (120 << 20))
    with (tmp_path / "line").open("wb") as line:
        line.truncate(300 << 20)
    environment = site_environment(tmp_path / "data", DJANGO_SETTINGS_MODULE="deploy.settings")
    command = [sys.executable, "-c", CAPPED, tmp_path / "bomb", tmp_path / "line", tmp_path / "backup"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and len(done.stdout.splitlines()) == 6, done.stdout + done.stderr
