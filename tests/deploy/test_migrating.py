"""A kill, or a full disk, while the tables are being made or changed."""

import shutil
import zipfile

import pytest

from tests.fuzz.mutations import EFFORT
from tests.release.stored import RELEASES
from tests.support.commands import dump_of, killed_on_recording, run, with_cache_of, with_room_for

KILLED = -9
# Django's own executor, one migration at a time. It notes whether each was recorded outside its transaction.
CHECK_EVERY_MIGRATION = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from deploy.ops.migrating import has_left_its_tables

class Checking(MigrationExecutor):
    def apply_migration(self, state, migration, **options):
        assert not has_left_its_tables(self, migration), f"{migration} would be passed over"
        return super().apply_migration(state, migration, **options)

    def record_migration(self, migration):
        if not connection.in_atomic_block:
            assert has_left_its_tables(self, migration), f"{migration} would be run twice"
            print(migration)
        super().record_migration(migration)

executor = Checking(connection)
first_release = [("bots", "0001_initial"), ("tournaments", "0001_initial"), ("sessions", "0001_initial")]
first_release += executor.loader.graph.leaf_nodes("account")
executor.migrate(executor.loader.graph.leaf_nodes() if every_one else first_release)
"""


@pytest.fixture
def old_folder(tmp_path):
    with zipfile.ZipFile(RELEASES[0] / "data-folder.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_kill_during_the_first_start_leaves_no_table(tmp_path):
    (tmp_path / "backups").mkdir()
    shutil.copy(RELEASES[0] / "backup.zip", tmp_path / "backups" / "daily-20200101-120000.zip")
    killed = run(tmp_path, "upgrade", first=killed_on_recording("accounts", "0001_initial"))
    assert killed.returncode == KILLED and dump_of(tmp_path) == []
    # A database that has been lost looks like a first start.
    assert "database is empty" in killed.stdout and "daily-20200101-120000.zip" in killed.stdout
    kept_for_good = tmp_path / "backups" / "earlier-site-20200101-120000.zip"
    assert kept_for_good.read_bytes() == (RELEASES[0] / "backup.zip").read_bytes()


def test_a_folder_that_the_first_release_left_half_made_is_mended(tmp_path):
    # Release 1.0 ran Django's `migrate` as it is.
    run(
        tmp_path,
        "migrate",
        "accounts",
        "--skip-checks",
        first=killed_on_recording("accounts", "0001_initial"),
    )
    assert any('CREATE TABLE "accounts_allowance"' in line for line in dump_of(tmp_path))
    # To go on to the end would take ten seconds, and show no more than any first start does.
    done = run(tmp_path, "upgrade", first=killed_on_recording("accounts", "0002_move_allowance_to_core"))
    assert done.returncode == KILLED, done.stderr
    assert any("'accounts','0001_initial'" in line for line in dump_of(tmp_path))
    assert not (tmp_path / "backups").exists()


@pytest.mark.slow
def test_an_upgrade_that_is_killed_or_runs_out_of_room_changes_nothing(old_folder):
    before = dump_of(old_folder)
    no_room = with_cache_of(10) + with_room_for(100_000)
    assert run(old_folder, "upgrade", first=no_room).stderr.startswith("The disk is full")
    assert dump_of(old_folder) == before
    assert list((old_folder / "backups").iterdir()) == []

    killed = run(old_folder, "upgrade", first=killed_on_recording("games", "0003_table_as_state_machine"))
    assert killed.returncode == KILLED and dump_of(old_folder) == before


@pytest.mark.slow
def test_every_migration_that_can_be_cut_short_is_recognised_and_no_other(tmp_path):
    """Only a `migrate` by hand can now cut one short, so those since 1.0 are tried only with more effort."""
    done = run(tmp_path, "shell", "--no-imports", "-c", f"every_one = {EFFORT > 1}{CHECK_EVERY_MIGRATION}")
    assert done.returncode == 0, done.stderr
    assert {"auth.0001_initial", "accounts.0001_initial"} <= set(done.stdout.split())
