"""Taking a backup: what it carries, and what it leaves when it is stopped."""

import errno
import os
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Club
from bots.models import Upload
from core.system import drafts
from deploy.ops.backup.archive import ArchiveWriter, BackupError, open_verified
from deploy.ops.backup.take import take_backup
from tests.release.stored import RELEASES
from tests.support.commands import dump_of, killed_on_recording, run, with_room_for
from tests.support.competition import Contest
from tests.support.events import Night

# The smallest WASI command: a memory, and a `_start` that returns.
MODULE = bytes.fromhex(
    "0061736d01000000010401600000030201000503010001071302066d656d6f72790200065f737461727400000a040102000b"
)
STOPPED_WHILE_WRITING = """
import os, zipfile
open_member = zipfile.ZipFile.open
zipfile.ZipFile.open = lambda self, name, mode="r", **options: (
    os.kill(os.getpid(), {}) if mode == "w" and self.filelist else open_member(self, name, mode, **options)
)
"""


def tables_in(path):
    with open_verified(path) as archive:
        return archive.tables


def test_a_backup_and_a_restore_carry_all_that_a_site_has(
    transactional_db, api, make_user, run_jobs, monkeypatch, tmp_path
):
    director = make_user("dora")
    night = Night(api(director), run_jobs)
    season = {"name": "All", "start": "2020-01-01", "end": "2029-12-31", "scoring": "match_points"}
    season = night.send("post", f"clubs/{night.club}/seasons/", season)["id"]
    night.open("round_robin", 2, starts_at="2025-01-01T19:00:00Z").draw(1)
    night.finish_round()
    contest = Contest(api, make_user, director, run_jobs).without_sandboxes(monkeypatch).begin()
    contest.submit("ann")
    contest.submit("bob", "random")
    contest.submit("cy", MODULE, filename="bot.wasm", verdict="rejected")
    contest.start()
    run_jobs()
    assert contest.status == "finished" and Upload.objects.filter(entry__endswith=".wasm").exists()
    night.send("get", f"seasons/{season}/standings/")

    take_backup(tmp_path / "first.zip")
    first = tables_in(tmp_path / "first.zip")
    assert first.keys() == {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    for name in ("Person", "Season", "EventScore", "BotSubmission", "PairingMatch", "Stage"):
        assert first[apps.get_model("tournaments", name)._meta.db_table].rows, name

    for command, name in [("restore", "first.zip"), ("backup", "again.zip")]:
        done = run(tmp_path / "data", command, tmp_path / name)
        assert done.returncode == 0, done.stderr
    for table, entry in tables_in(tmp_path / "again.zip").items():
        assert (entry.rows, entry.last_id) == (first[table].rows, first[table].last_id), table
    with open_verified(tmp_path / "first.zip") as before, open_verified(tmp_path / "again.zip") as after:
        for table in first:
            assert sorted(before.rows(table), key=_key) == sorted(after.rows(table), key=_key), table


def _key(row):
    """PostgreSQL and SQLite sort text differently."""
    return [value for value in row if isinstance(value, int | str)][:1]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_backup_leaves_the_earlier_one_and_nothing_else(tmp_path, stop):
    with zipfile.ZipFile(RELEASES[0] / "data-folder.zip") as archive:
        archive.extractall(tmp_path / "data")
    earlier = (RELEASES[0] / "backup.zip").read_bytes()
    (tmp_path / "site.zip").write_bytes(earlier)
    done = run(tmp_path / "data", "backup", tmp_path / "site.zip", first=STOPPED_WHILE_WRITING.format(stop))
    assert done.returncode and (stop == signal.SIGKILL or "was stopped" in done.stderr), done.stderr
    assert sorted(os.listdir(tmp_path)) == ["data", "site.zip"]
    assert (tmp_path / "site.zip").read_bytes() == earlier


def test_a_site_that_is_stopped_on_a_full_disk_can_be_backed_up_to_another(tmp_path):
    with zipfile.ZipFile(RELEASES[0] / "data-folder.zip") as archive:
        archive.extractall(tmp_path)
    # That is room for the archive, and not for the 32 KiB that SQLite makes when it opens a database.
    done = run(tmp_path, "backup", tmp_path / "site.zip", first=with_room_for(32_000))
    assert done.returncode == 0, done.stderr
    assert tables_in(tmp_path / "site.zip")["accounts_user"].rows


def test_no_write_waits_for_a_backup_or_gets_into_it(transactional_db, tmp_path, monkeypatch):
    add_table = ArchiveWriter.add_table

    def add_club():
        Club.objects.create(name="Late")
        connection.close()

    def add_club_and_table(*args):
        with ThreadPoolExecutor() as other:
            other.submit(add_club).result()
        monkeypatch.undo()
        add_table(*args)

    monkeypatch.setattr(ArchiveWriter, "add_table", add_club_and_table)
    take_backup(tmp_path / "site.zip")
    assert Club.objects.count() == 1 and tables_in(tmp_path / "site.zip")["accounts_club"].rows == 0


def test_a_backup_with_no_room_says_so_and_the_next_clears_what_old_ones_left(
    transactional_db, tmp_path, monkeypatch
):
    def no_room(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / ".backup-abcd1234").mkdir()
    for name in (".backup-abcd1234/partial", ".pushtable-999999999.draft", ".backup-of-mine"):
        (tmp_path / name).touch()
    monkeypatch.setattr(ArchiveWriter, "add_table", no_room)
    with pytest.raises(BackupError, match="its disk is full"):
        take_backup(tmp_path / "site.zip")
    assert os.listdir(tmp_path) == [".backup-of-mine"]


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_a_file_has_no_name_until_it_is_whole(tmp_path, monkeypatch, system):
    monkeypatch.setattr(drafts, "sys", type("sys", (), {"platform": system}))
    with drafts.whole_file(tmp_path / "file") as file:
        file.write(b"whole")
        assert os.listdir(tmp_path) == []
    assert os.listdir(tmp_path) == ["file"] and (tmp_path / "file").read_bytes() == b"whole"
    assert (tmp_path / "file").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_restore_that_is_killed_after_its_rows_are_in_leaves_nothing(tmp_path):
    first = killed_on_recording("games", "0003_table_as_state_machine")
    assert run(tmp_path, "restore", RELEASES[0] / "backup.zip", first=first).returncode == -signal.SIGKILL
    assert dump_of(tmp_path) == []
