"""start.py, in a small project whose only library comes with Python. tests/windows installs the real ones."""

import os
import shutil
import subprocess
import sys

import pytest

from deploy.launch import first_use
from tests.support.server import ROOT

COPIED = ["start.py", "core/__init__.py", "deploy/__init__.py"]


@pytest.fixture
def project(tmp_path):
    for folder in ("core/system", "deploy/launch"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in COPIED:
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "manage.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    (tmp_path / "constraints.txt").touch()
    return tmp_path


def start(project, library, *arguments):
    (project / "pyproject.toml").write_text(f"[project]\ndependencies = [{library!r}]")
    command = [sys._base_executable, "-S", project / "start.py", *arguments]
    offline = {**os.environ, "PIP_NO_INDEX": "1"}
    return subprocess.run(command, env=offline, capture_output=True, text=True)


@pytest.mark.slow
def test_it_installs_once_and_again_when_the_libraries_change(project):
    first = start(project, "pip", "--host")
    assert first.stdout.startswith("Installing") and first.stdout.endswith("\nup --host\n"), first.stderr
    assert first.returncode == 7
    assert start(project, "pip", "backup", "a b.zip").stdout == "backup a b.zip\n"

    failed = start(project, "pip>9999")
    assert failed.returncode == 1 and "needs the internet" in failed.stderr
    assert not (project / ".venv/start/installed.txt").exists()


def test_a_folder_that_cannot_be_written_is_named(project):
    (project / ".venv").touch()
    failed = start(project, "pip")
    assert "could not be installed in" in failed.stderr and "Traceback" not in failed.stderr


def test_a_python_that_has_no_wheels_is_told_which_to_get(monkeypatch):
    monkeypatch.setattr("sysconfig.get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match="not the ARM64 one"):
        first_use.main()
