"""A kill, or a full disk, while the tables are being made or changed."""

import zipfile

import pytest

from tests.release.stored import RELEASES
from tests.support.commands import dump_of, killed_on_recording, run, with_room_for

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
executor.migrate(executor.loader.graph.leaf_nodes())
"""


@pytest.fixture
def old_folder(tmp_path):
    with zipfile.ZipFile(RELEASES[0] / "data-folder.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_kill_during_the_first_start_leaves_no_table(tmp_path):
    assert (
        run(tmp_path, "upgrade", first=killed_on_recording("accounts", "0001_initial")).returncode == KILLED
    )
    assert dump_of(tmp_path) == []


def test_a_folder_that_the_first_release_left_half_made_opens(tmp_path):
    # Release 1.0 ran Django's `migrate` as it is.
    run(
        tmp_path,
        "migrate",
        "accounts",
        "--skip-checks",
        first=killed_on_recording("accounts", "0001_initial"),
    )
    assert any('CREATE TABLE "accounts_allowance"' in line for line in dump_of(tmp_path))
    done = run(tmp_path, "adduser", "ann", "--password", "x")
    assert done.returncode == 0, done.stderr
    assert not (tmp_path / "backups").exists()


@pytest.mark.slow
def test_an_upgrade_that_is_killed_or_runs_out_of_room_changes_nothing(old_folder):
    before = dump_of(old_folder)
    size = (old_folder / "pushtable.sqlite3").stat().st_size
    assert run(old_folder, "upgrade", first=with_room_for(size // 2)).stderr.startswith("The disk is full")
    assert dump_of(old_folder) == before
    assert list((old_folder / "backups").iterdir()) == []

    killed = run(old_folder, "upgrade", first=killed_on_recording("tournaments", "0005_people"))
    assert killed.returncode == KILLED and dump_of(old_folder) == before
    assert "Upgraded the database" in run(old_folder, "upgrade").stdout


@pytest.mark.slow
def test_every_migration_that_can_be_cut_short_is_recognised_and_no_other(tmp_path):
    done = run(tmp_path, "shell", "--no-imports", "-c", CHECK_EVERY_MIGRATION)
    assert done.returncode == 0, done.stderr
    assert {"accounts.0001_initial", "tournaments.0005_people"} <= set(done.stdout.split())
