"""An embedded site backs itself up, daily and after each event. A process of its own does it, so play goes on."""

import contextlib
import logging
import subprocess
import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from core import disk
from core.system.processes import start_child
from deploy.launch import programs
from deploy.ops.backup import shelf
from deploy.ops.backup.shelf import Occasion
from tournaments.models import Tournament

DAY = timedelta(days=1)
# Events that end one after another must not keep the laptop backing up.
BETWEEN_EVENTS = timedelta(minutes=2)
AFTER_FAILURE = timedelta(minutes=10)
LONGEST_SECONDS = 3600
# What a backup must leave free for play.
SPARE_BYTES = 100 << 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    """Why the latest try made no backup. It is kept in memory, since the disk may be the cause."""

    at: datetime
    detail: str
    no_room: bool = False


class Keeper:
    """Takes one backup at a time for this web process."""

    def __init__(self) -> None:
        self.failure: Failure | None = None
        self._busy = threading.Lock()

    @property
    def is_busy(self) -> bool:
        """Whether one is being taken."""
        return self._busy.locked()

    def look(self) -> None:
        """Begins a backup if one is due."""
        if settings.DATABASE_URL or not settings.AUTOMATIC_BACKUPS or self.is_busy:
            return
        if self.failure and abs(timezone.now() - self.failure.at) < AFTER_FAILURE:
            return
        if occasion := occasion_due():
            self.begin(occasion)

    def begin(self, occasion: Occasion) -> None:
        """Begins a backup, unless one is under way, and does not wait for it."""
        if self._busy.acquire(blocking=False):
            threading.Thread(target=self._take, args=[occasion], name="backup", daemon=True).start()

    def _take(self, occasion: Occasion) -> None:
        try:
            self.failure = _back_up(occasion)
            if self.failure:
                logger.warning("No backup could be taken. %s", self.failure.detail)
        finally:
            self._busy.release()


keeper = Keeper()


def occasion_due() -> Occasion | None:
    """Why a backup should be taken now, if one should."""
    if not User.objects.exists():
        return None
    now = timezone.now()
    past = [backup for backup in shelf.backups() if backup.taken_at <= now]

    def has_one(occasion: Occasion, within: timedelta) -> bool:
        return any(backup.occasion == occasion and now - backup.taken_at < within for backup in past)

    ended = Tournament.objects.filter(finished_at__lte=now)
    if past and ended.filter(finished_at__gt=past[0].taken_at).exists():
        return None if has_one(Occasion.AFTER_EVENT, BETWEEN_EVENTS) else Occasion.AFTER_EVENT
    return None if has_one(Occasion.DAILY, DAY) else Occasion.DAILY


def _back_up(occasion: Occasion) -> Failure | None:
    try:
        shelf.give_up_room(_bytes_short())
        if _bytes_short():
            return Failure(timezone.now(), "The disk has too little room.", no_room=True)
        complaint = _run_backup(shelf.new_path(occasion))
        shelf.thin_out()
    except (OSError, subprocess.TimeoutExpired) as error:
        complaint = str(error)
    return Failure(timezone.now(), complaint) if complaint else None


def _bytes_short() -> int:
    # An archive is smaller than its database, but on some systems it is there twice for a moment.
    stored = sum(path.stat().st_size for path in Path(settings.DATA_DIR).glob("pushtable.sqlite3*"))
    free = disk.free_bytes()
    return 0 if free is None else max(0, 2 * stored + SPARE_BYTES - free)


def _run_backup(path: Path) -> str:
    """The command's last words if it failed, and otherwise nothing."""
    command = programs.command("backup", str(path), "--low-priority")
    with contextlib.ExitStack() as cleanup:
        nowhere = subprocess.DEVNULL
        child = start_child(command, cleanup, stdin=nowhere, stdout=nowhere, stderr=subprocess.PIPE)
        said = child.communicate(timeout=LONGEST_SECONDS)[1].decode(errors="replace").strip()
    if not child.returncode:
        return ""
    last_line = said.rpartition("\n")[2].removeprefix("CommandError: ")
    return last_line or f"It ended with status {child.returncode}."
