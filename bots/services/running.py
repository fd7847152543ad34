"""Getting a stored version ready to play on this worker."""

import contextlib
import dataclasses
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from bots.ladder.history import keep_logs
from bots.models import BotLog, Upload, Version
from bots.runner import BuiltIn, Entrant, Limits, Sandboxed
from bots.runner.faults import BotFault
from bots.runner.protocol import ProgramPlayer
from bots.services.versions import find_version
from bots.uploads import Source
from engine import Action, Event, View
from engine.seats import SEED_BITS
from games.tables.bot_moves import Forfeit, drives_uploads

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


class _AtTable:
    """An uploaded bot at one seat of a live table."""

    def __init__(self, ref: str, pulse: Callable[[], None], people_wait: bool) -> None:
        self._ref, self._pulse, self._limits = ref, pulse, WITH_PEOPLE if people_wait else Limits()
        self._cleanup = contextlib.ExitStack()
        self._bot: ProgramPlayer | None = None
        self._fault = ""

    def choose(self, view: View, events: list[Event]) -> list[Action]:
        try:
            self._bot = self._bot or self._start(view)
            return self._bot.act(view, events)
        except BotFault as fault:
            self._fault = fault.report
            raise Forfeit(fault.summary) from None
        except Deleted:
            raise Forfeit("The bot has been deleted.") from None

    def _start(self, view: View) -> ProgramPlayer:
        version = find_version(self._ref)
        if version is None:
            raise Deleted
        entrant = self._cleanup.enter_context(unpacked(version))
        bot = entrant.program(self._limits, self._pulse)
        self._cleanup.callback(self._keep_log, version, bot, view.seat)
        self._cleanup.callback(bot.close)
        bot.start(view.seat, view.rules, secrets.randbits(SEED_BITS))
        return bot

    def _keep_log(self, version: Version, bot: ProgramPlayer, seat: int) -> None:
        # A process that lasts for one move would leave a log for each, so of those only a fault is kept.
        if self._fault or self._limits != WITH_PEOPLE:
            text = bot.take_log()
            text = text and f"Seat {seat}:\n{text}"
            keep_logs([BotLog(version=version, in_event=True, fault=self._fault, text=text)])

    def close(self) -> None:
        self._cleanup.close()


drives_uploads(_AtTable)
