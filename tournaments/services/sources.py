"""The sources that a competition's directors may read: those sent while its rules said so, and no others."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any, cast

from django.utils.translation import gettext as _

from accounts.services.access import require_director
from accounts.viewers import Viewer
from bots.models import Upload
from bots.uploads import Source
from core.ratelimit import spend
from core.refusals import Forbidden, NotFound
from tournaments import exports, limits
from tournaments.models import BotSubmission, Entry, Tournament
from tournaments.services import audit, deadline, locking
from tournaments.services.submissions import find_submission, has_read_sources

# How much of an entry's name goes into its folder's.
FOLDER_NAME = 40


class _Spool:
    """Takes what a zip file writes, so that it can be sent on a piece at a time."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def flush(self) -> None:
        pass

    def take(self) -> bytes:
        taken = b"".join(self._pieces)
        self._pieces = []
        return taken


def read_source(
    user: Viewer, tournament: Tournament, submission_id: int
) -> tuple[BotSubmission, list[dict[str, Any]]]:
    """A submission and its files, the one that is run first. `text` is None if a file is not text, or does not fit."""
    require_director(user, tournament.club)
    submission = find_submission(user, tournament, submission_id)
    if not submission.source_shared:
        raise Forbidden(
            _("The rules did not let directors read sources when this bot was sent."), code="source_private"
        )
    source = _source_of(submission)
    if source is None:
        raise NotFound(_("Its author has deleted this bot."))
    if submission.version.bot.owner_id != user.pk:
        _admit_reader(user, tournament)
    room = limits.SHOWN_SOURCE_BYTES
    files = []
    for path in sorted(source.files, key=lambda path: (path != source.entry, len(source.files[path]), path)):
        body = source.files[path]
        text = _as_text(body) if len(body) <= room else None
        room -= len(body) if text else 0
        files.append({"path": path, "size": len(body), "text": text})
    return submission, files


def zip_of_sources(user: Viewer, tournament: Tournament) -> Iterator[bytes]:
    """A folder for each entry's bot, and an index of every entry. It is made a bot at a time, as it is sent."""
    require_director(user, tournament.club)
    entries = list(tournament.entries.filter(players__bot="").distinct())
    sent = deadline.sent_bots(entry.pk for entry in entries)
    if not any(one.marked.source_shared for one in sent.values()):
        raise Forbidden(
            _("No bot here was sent under rules that let directors read it."), code="source_private"
        )
    _admit_reader(user, tournament)
    spend(f"sources:{user.pk}", limits.SOURCE_DOWNLOADS_AN_HOUR, 3600)
    marked = {entry: sent[entry.pk].marked for entry in entries if entry.pk in sent}
    readable = {entry: submission for entry, submission in marked.items() if submission.is_readable}
    index = exports.as_csv(_index(entries, marked))
    return _zipped(index, {_folder_of(entry): submission for entry, submission in readable.items()})


def _admit_reader(user: Viewer, tournament: Tournament) -> None:
    """Keeps out a director who could still answer with a bot. Any other is logged, and can send none afterwards."""
    if has_read_sources(user, tournament):
        return
    with locking.holding(tournament.pk, advances=False) as locked:
        competing = locked.entries.filter(players__user=user.pk).exclude(status__in=Entry.GONE)
        if deadline.is_ahead(locked) and competing.exists():
            raise Forbidden(
                _("You are competing, so you can read the others' sources only after the deadline."),
                code="competing",
            )
        if not has_read_sources(user, locked):
            audit.note(locked, user, "sources_read")


def _index(entries: list[Entry], marked: dict[Entry, BotSubmission]) -> exports.Rows:
    yield [_("Entrant"), _("Status"), _("Sent"), _("Check"), _("Folder")]
    for entry in entries:
        row = [entry.name, entry.get_status_display()]
        submission = marked.get(entry)
        if submission is None:
            yield [*row, "", _("No bot"), ""]
            continue
        sent_at = submission.sent_at.astimezone(entry.tournament.club.zone).isoformat(" ", "seconds")
        missing = _("(deleted by its author)") if submission.source_shared else _("(not shared)")
        yield [
            *row,
            sent_at,
            submission.get_status_display(),
            _folder_of(entry) if submission.is_readable else missing,
        ]


def _zipped(index: bytes, folders: dict[str, BotSubmission]) -> Iterator[bytes]:
    spool = _Spool()
    with zipfile.ZipFile(cast(IO[bytes], spool), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("index.csv", index)
        for folder, submission in folders.items():
            source = _source_of(submission)
            for path, body in source.files.items() if source else ():
                archive.writestr(f"{folder}/{path}", body)
            yield spool.take()
    yield spool.take()


def _folder_of(entry: Entry) -> str:
    """A name that every system takes, and that no namesake's has."""
    name = re.sub(r"\W+", "-", entry.name)[:FOLDER_NAME].strip("-")
    return f"{name or 'entry'}-{entry.pk}"


def _source_of(submission: BotSubmission) -> Source | None:
    upload = Upload.objects.filter(version=submission.version_id).first()
    return Source.unpack(bytes(upload.archive), upload.entry) if upload else None


def _as_text(body: bytes) -> str | None:
    if b"\0" in body:
        return None
    return body.decode(errors="replace")
