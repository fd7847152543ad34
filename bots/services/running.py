"""Getting a stored version ready to play on this worker."""

import contextlib
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bots.models import Upload, Version
from bots.runner import BuiltIn, Entrant, Sandboxed
from bots.uploads import Source

FOLDER_PREFIX = "pushtable-bot-"
ABANDONED_SECONDS = 6 * 3600  # far longer than any job holds a folder without touching it


class Deleted(Exception):
    """The version's files are gone."""


def unpacked(version: Version) -> contextlib.AbstractContextManager[Entrant]:
    """The version as the runner takes it, built in or not, for as long as the block lasts."""
    if version.bot.built_in:
        return contextlib.nullcontext(BuiltIn(version.bot.name))
    return unpacked_upload(version)


@contextlib.contextmanager
def unpacked_upload(version: Version) -> Iterator[Sandboxed]:
    """An upload's files, in a folder that lasts as long as the block. Raises Deleted."""
    upload = Upload.objects.filter(version=version).first()
    if upload is None:
        raise Deleted
    # On Windows a virus scanner may still hold a file. `clear_abandoned_folders` comes back for it.
    with tempfile.TemporaryDirectory(prefix=FOLDER_PREFIX, ignore_cleanup_errors=True) as folder:
        Source.unpack(bytes(upload.archive), upload.entry).write_to(Path(folder))
        yield Sandboxed(version.ref, Path(folder), upload.entry)


def clear_abandoned_folders() -> None:
    """Remove the bots' source that a killed worker has left behind."""
    for folder in Path(tempfile.gettempdir()).glob(f"{FOLDER_PREFIX}*"):
        with contextlib.suppress(OSError):  # another user's, or another worker was first
            if folder.lstat().st_mtime < time.time() - ABANDONED_SECONDS:
                shutil.rmtree(folder)
