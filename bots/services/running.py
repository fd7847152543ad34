"""Getting a stored version ready to play on this worker."""

import contextlib
import dataclasses
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bots.models import Upload, Version
from bots.runner import BuiltIn, Entrant, Limits, Sandboxed
from bots.uploads import Source

# With people at the table, the bot's process lasts for one move, and so does its bank.
WITH_PEOPLE = dataclasses.replace(Limits(), bank_seconds=2)
FOLDER_PREFIX = "pushtable-bot-"
ABANDONED_SECONDS = 6 * 3600  # far longer than any job holds a folder


class Deleted(Exception):
    """The version's files are gone."""


@contextlib.contextmanager
def unpacked(version: Version) -> Iterator[Entrant]:
    if version.bot.built_in:
        yield BuiltIn(version.bot.name)
        return
    upload = Upload.objects.filter(version=version).first()
    if upload is None:
        raise Deleted
    with tempfile.TemporaryDirectory(prefix=FOLDER_PREFIX) as folder:
        Source.unpack(bytes(upload.archive), upload.entry).write_to(Path(folder))
        yield Sandboxed(version.ref, Path(folder), upload.entry)


def clear_abandoned_folders() -> None:
    """A worker that was killed leaves its bots' source behind."""
    for folder in Path(tempfile.gettempdir()).glob(f"{FOLDER_PREFIX}*"):
        with contextlib.suppress(OSError):  # another user's, or another worker was first
            if folder.lstat().st_mtime < time.time() - ABANDONED_SECONDS:
                shutil.rmtree(folder)
