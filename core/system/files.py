"""Files and folders, on any system and any kind of drive."""

import contextlib
import os
import re
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

# Windows will not move or replace a file that is open, and virus scanners open each new one for a moment.
IN_USE_SECONDS = 2
# The first that the system grants; macOS refuses the larger.
OPEN_FILES_WANTED = (65536, 10240)
# On Windows these are devices, streams or no names at all.
NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ](/|$)|(^|/)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[0-9¹²³]) *([./]|$)', re.I
)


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


def replace_file(draft: str | Path, path: str | Path) -> None:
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


def fits_every_system(path: str) -> bool:
    """Whether a relative path, with / between its parts, names a plain file everywhere."""
    return not NOT_ON_WINDOWS.search(path)


def fits_this_system(path: str) -> bool:
    """The same, for a file that stays on this machine."""
    return sys.platform != "win32" or fits_every_system(path)


def usual_data_folder() -> Path:
    """Where this user's site is kept, unless they name a place."""
    if sys.platform == "win32":
        # Not AppData: the Microsoft Store's Python keeps a copy of its own there, which is deleted with it.
        return Path.home() / "pushtable-data"
    import platformdirs

    return platformdirs.user_data_path("pushtable")


def private_temporary_folder(name: str) -> Path | None:
    """A folder that all of this user's processes share, and nobody else. None if another has taken the name."""
    if sys.platform == "win32":  # each user has a temporary folder
        path = Path(tempfile.gettempdir(), name)
    else:
        path = Path(tempfile.gettempdir(), f"{name}-{os.getuid()}")
    with contextlib.suppress(FileExistsError):
        path.mkdir(mode=0o700)
    found = path.lstat()
    is_ours = sys.platform == "win32" or (found.st_uid == os.getuid() and not found.st_mode & 0o077)
    return path if is_ours and stat.S_ISDIR(found.st_mode) else None


def allow_many_open_files() -> None:
    """Raises this process's limit, which counts sockets, as far as the system grants. Windows has none."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES_WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, soft), hard))
            return
