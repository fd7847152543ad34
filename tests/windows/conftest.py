import contextlib
import shutil
import subprocess

import pytest

from tests.support import needs
from tests.support.server import ROOT
from tests.windows import wine
from tests.windows.server import WineSite


@pytest.fixture(scope="session")
def windows():
    if not wine.PYTHON.exists():
        needs.missing("Windows' Python, which `make test-windows` fetches,")
    with wine.booted():
        yield


@pytest.fixture(scope="session")
def download(windows, tmp_path_factory):
    """The project's files, as somebody has unzipped them. Nothing is installed there yet."""
    folder = tmp_path_factory.mktemp("downloads") / "Ángel's files (2)"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!tests"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture
def scripts(windows, tmp_path):
    """The Scripts folder of a new environment that has the libraries, and nothing of Pushtable."""
    wine.run(wine.PYTHON, "-m", "venv", "--without-pip", "venv", folder=tmp_path)
    (tmp_path / "venv/Lib/site-packages/lent.pth").write_text(wine.path_of(wine.LIBRARIES))
    return tmp_path / "venv" / "Scripts"


@pytest.fixture
def windows_site(windows, tmp_path):
    with contextlib.ExitStack() as stack:

        def make(*command, **environment):
            site = WineSite(tmp_path, command, **environment)
            stack.callback(lambda: print(site.log))
            stack.callback(site.stop)
            return site

        yield make
