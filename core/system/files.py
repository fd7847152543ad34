"""Locking, publishing and replacing files, on any system and any kind of drive."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

# Windows will not move or replace a file that is open, and virus scanners open each new one for a moment.
IN_USE_SECONDS = 2


class Locked(Exception):
    """Another process holds the lock."""


@contextlib.contextmanager
def file_lock(path: Path, *, wait: bool = True) -> Iterator[None]:
    """A lock that the system lifts however its holder ends. Keep nothing in the file. Raises Locked."""
    import filelock

    lock = filelock.FileLock(path)
    try:
        lock.acquire(blocking=wait)
    except filelock.Timeout:
        raise Locked(path) from None
    try:
        yield
    finally:
        lock.release()


def replace_file(draft: Path, path: Path) -> None:
    """Give a closed file its name, in one step, in place of any file that has it."""
    give_up = time.monotonic() + IN_USE_SECONDS
    while True:
        try:
            return os.replace(draft, path)
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


def publish_once(path: Path, content: bytes) -> None:
    """Make a private file, unless another process was first. A reader finds all of it or none."""
    # A hard link would need no lock, but the FAT of a memory stick has none.
    with file_lock(path.with_name(f"{path.name}.lock")):
        if path.exists():
            return
        draft = path.with_name(f"{path.name}.draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
