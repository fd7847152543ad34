"""What a git URL builds, installed by Windows' pip and run outside the checkout."""

import pytest

from tests.support.club_night import club_night
from tests.support.server import ROOT
from tests.windows import wine
from tests.windows.server import install

pytestmark = pytest.mark.windows


def test_a_git_url_restores_a_backup_from_linux_and_runs_a_night(scripts, windows_site):
    install(f"git+{ROOT.as_uri()}", scripts)
    site = windows_site(scripts / "python.exe", "-m", "deploy")
    site.manage("restore", wine.path_of(ROOT / "tests/release/1.0/backup.zip"))
    site.start()
    assert site.client().get("tournaments/").json()["results"]
    club_night(site, "newcomer")
    site.process.kill()
    site.wait_until_gone()
    assert "Traceback" not in site.log
