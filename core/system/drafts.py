"""Writing a large file so that it appears whole, and so that a stop, even a kill, leaves no part of it."""

import contextlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from .files import replace_file

DRAFT_NAME = re.compile(r"\.pushtable-(\d{1,9})\.draft")


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the place of `path` if the block ends well. Until then it has no name."""
    _clear_dead_drafts(path.parent)
    draft = _draft_in(path.parent)
    try:
        with _nameless_file(path.parent) as file:
            yield file
            file.flush()
            draft.unlink(missing_ok=True)
            if not _link(file, draft):
                _copy(file, draft)
        replace_file(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".pushtable-{os.getpid()}.draft"


def _nameless_file(folder: Path) -> IO[bytes]:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # FAT has no such files
            return open(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o600), "w+b")
    # Where a folder refuses new files, tempfile on Windows would try other names almost for ever.
    probe = _draft_in(folder)
    probe.touch()
    probe.unlink()
    return tempfile.TemporaryFile(dir=folder)


def _link(file: IO[bytes], draft: Path) -> bool:
    """Names the file where it lies, which only Linux can do."""
    if sys.platform == "linux":
        os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            # With a descriptor, Python follows the link. An absolute path leaves it otherwise unused.
            os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
            return True
    return False


def _copy(file: IO[bytes], draft: Path) -> None:
    file.seek(0)
    draft.touch(mode=0o600)
    with draft.open("wb") as copy:
        shutil.copyfileobj(file, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _clear_dead_drafts(folder: Path) -> None:
    """A kill or a power cut in the moment of copying leaves one."""
    import psutil

    for draft in folder.glob(".pushtable-*.draft"):
        named = DRAFT_NAME.fullmatch(draft.name)
        if named and not psutil.pid_exists(int(named[1])):
            with contextlib.suppress(OSError):
                draft.unlink()
