"""Locks and whole files, also as FAT and Windows allow them."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from core.system import files
from tests.support.server import ROOT

HOLDER = """
import sys
from pathlib import Path
from core.system.files import file_lock
with file_lock(Path(sys.argv[1])):
    print("held", flush=True)
    input()
"""


@pytest.fixture
def as_on_windows(monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))


def refuse(*arguments, **options):
    raise PermissionError(errno.EPERM, "Operation not permitted")


def test_a_lock_is_lifted_when_its_holder_is_killed(tmp_path):
    lock = tmp_path / "up.lock"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, lock], cwd=ROOT, **pipes) as holder:
        assert holder.stdout.readline() == b"held\n"
        with pytest.raises(files.Locked), files.file_lock(lock, wait=False):
            pass
        holder.kill()
    with files.file_lock(lock, wait=False):
        pass


def test_many_publish_at_once_on_a_drive_with_no_links_or_modes_and_all_read_the_same(tmp_path, monkeypatch):
    for lacking in ("link", "symlink", "chmod", "fchmod"):
        monkeypatch.setattr(os, lacking, refuse)
    key = tmp_path / "secret-key"

    def publish(number):
        files.publish_once(key, b"%02d" % number * 1000)
        return key.read_bytes()

    with ThreadPoolExecutor(8) as threads:
        [read] = set(threads.map(publish, range(16)))
    assert len(read) == 2000
    assert key.stat().st_mode & 0o077 == 0


def test_a_draft_that_a_power_cut_left_is_written_again(tmp_path):
    (tmp_path / "key.draft").write_bytes(b"half of a longer one")
    files.publish_once(tmp_path / "key", b"whole")
    assert (tmp_path / "key").read_bytes() == b"whole"


def test_windows_waits_for_a_virus_scanner_to_let_go(tmp_path, monkeypatch, as_on_windows):
    (tmp_path / "draft").write_bytes(b"new")
    attempts = iter([refuse, refuse, os.replace])
    monkeypatch.setattr(os, "replace", lambda *paths: next(attempts)(*paths))
    monkeypatch.setattr(files, "IN_USE_SECONDS", 600)
    files.replace_file(tmp_path / "draft", tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_but_not_for_ever(tmp_path, monkeypatch, as_on_windows):
    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(files, "IN_USE_SECONDS", 0.1)
    with pytest.raises(PermissionError):
        files.replace_file(tmp_path / "draft", tmp_path / "file")


@pytest.mark.parametrize(
    "path", ["nul", "data/CON.txt", "aux/x", "com1.bin", "LPT²", "a:b", "dot.", "space /x"]
)
def test_names_that_windows_keeps_are_refused_only_where_they_matter(path, request):
    assert not files.fits_every_system(path)
    assert files.fits_this_system(path)
    request.getfixturevalue("as_on_windows")
    assert not files.fits_this_system(path)


@pytest.mark.parametrize("path", ["comb.bin", "console/null.txt", "data/auxiliary", "com10", "گۈلنار.txt"])
def test_names_that_only_look_like_them_are_taken(path):
    assert files.fits_every_system(path)


def test_a_temporary_folder_that_others_can_write_to_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    folder = files.private_temporary_folder("cache")
    assert folder == files.private_temporary_folder("cache")
    folder.chmod(0o777)
    assert files.private_temporary_folder("cache") is None
