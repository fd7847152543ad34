"""The backups that a site keeps in its own data folder. Their names say why and when each was taken."""

import contextlib
import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.system.drafts import whole_file
from deploy.ops.backup.archive import is_archive

STAMP = "%Y%m%d-%H%M%S"


class Occasion(TextChoices):
    """Why a backup was taken."""

    DAILY = "daily", _("Daily")
    AFTER_EVENT = "after-event", _("After an event")
    ON_REQUEST = "on-request", _("On request")
    BEFORE_UPGRADE = "before-upgrade", _("Before an upgrade")


# One from before an upgrade is the only way back to that release, so those all stay.
KEPT = {Occasion.DAILY: 7, Occasion.AFTER_EVENT: 5, Occasion.ON_REQUEST: 3}
NAME = re.compile(rf"({'|'.join(Occasion.values)})-(\d{{8}}-\d{{6}})\.zip")


@dataclass(frozen=True)
class Backup:
    """One whole archive on the shelf."""

    path: Path
    occasion: Occasion
    taken_at: datetime
    size: int


def folder() -> Path:
    """Where they are kept."""
    return Path(settings.DATA_DIR, "backups")


def new_path(occasion: Occasion) -> Path:
    """The name for one that is taken now."""
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{occasion.value}-{timezone.now():{STAMP}}.zip"


def backups() -> list[Backup]:
    """The newest first. A torn file is left out, and one dated by a clock that ran ahead goes last."""
    found = []
    for path in folder().glob("*.zip"):
        named = NAME.fullmatch(path.name)
        with contextlib.suppress(OSError, ValueError):  # it has just been thinned out, or has no real date
            if named and is_archive(path):
                taken_at = datetime.strptime(named[2], STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, Occasion(named[1]), taken_at, path.stat().st_size))
    now = timezone.now()
    return sorted(found, key=lambda backup: (backup.taken_at <= now, backup.taken_at), reverse=True)


def thin_out() -> None:
    """Deletes the oldest of each occasion beyond `KEPT`."""
    every = backups()
    for occasion, most in KEPT.items():
        for backup in [backup for backup in every if backup.occasion == occasion][most:]:
            _delete(backup)


def give_up_room(wanted_bytes: int) -> None:
    """Deletes the oldest until that much is freed, but not an occasion's newest, and none if it cannot be done."""
    every = backups()
    newest = {backup.occasion: backup for backup in reversed(every)}
    spare = [backup for backup in every if backup.occasion in KEPT and backup != newest[backup.occasion]]
    if sum(backup.size for backup in spare) < wanted_bytes:
        return
    while wanted_bytes > 0:
        oldest = spare.pop()
        _delete(oldest)
        wanted_bytes -= oldest.size


def keep_for_good(backup: Backup) -> Path:
    """Copies it to a name that is never thinned out."""
    path = folder() / f"earlier-site-{backup.taken_at:{STAMP}}.zip"
    with backup.path.open("rb") as original, whole_file(path) as copy:
        shutil.copyfileobj(original, copy)
    return path


def _delete(backup: Backup) -> None:
    with contextlib.suppress(OSError):  # Windows keeps one that is being downloaded
        backup.path.unlink()
