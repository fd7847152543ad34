"""The second promise: what users stored with a release opens whole in every later one."""

import zipfile

from django.core.management import call_command

from tests.release.stored import RELEASES, play_on
from tests.support.server import Site


def test_the_first_data_folder_opens_and_plays_on(tmp_path):
    site = Site(tmp_path)
    zipfile.ZipFile(RELEASES[0] / "data-folder.zip").extractall(site.data)
    try:
        play_on(site.start())
    finally:
        site.stop()


def test_the_models_need_no_migration_that_is_not_written(db):
    call_command("makemigrations", "--check", "--dry-run")
