"""A record from somebody's own file, checked and made ready for the replay's page. Nothing is stored."""

import io
from typing import IO, Any

from django.utils.translation import gettext as _

from core.refusals import Refusal, TooLarge
from core.text import shortened, visible
from engine import Malformed
from engine.records import BadRecord, replay
from games import limits
from games.models import Match
from games.packing import pack_record
from games.record_files import read_records

NAME_LENGTH = 60
DETAIL_LENGTH = 300


def match_in(file: IO[bytes], number: int) -> Match:
    """The file's record of that number, counted from 1, as a match that is never saved. Raises Refusal."""
    content = file.read(limits.RECORD_FILE_BYTES + 1)
    if len(content) > limits.RECORD_FILE_BYTES:
        message = _("A file may hold at most %(most)d MB. Copy the match's line into a file of its own.")
        raise TooLarge(message % {"most": limits.RECORD_FILE_BYTES >> 20})
    if content.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise Refusal(_("This file is compressed. Unpack it first."))
    count = 0
    for count, record in enumerate(read_records(io.BufferedReader(io.BytesIO(content))), 1):
        if count == number:
            return _checked(record, number)
    message = _("There is no match %(number)d: the file holds %(count)d.")
    raise Refusal(message % {"number": number, "count": count})


def _checked(record: Any, number: int) -> Match:
    actions = 0

    def count(*frame: object) -> None:
        nonlocal actions
        actions += 1
        if actions > limits.OPENED_RECORD_ACTIONS:
            message = _("A match of more than %(most)d actions is too long to show.")
            raise TooLarge(message % {"most": limits.OPENED_RECORD_ACTIONS})

    try:
        if isinstance(record, Malformed):
            raise record
        played = replay(record, count)
    except (BadRecord, Malformed) as error:
        message = _("Match %(number)d of the file is not a sound record. %(reason)s")
        raise Refusal(message % {"number": number, "reason": visible(str(error))}) from None
    if played.stopped:
        played.stopped["detail"] = _plain(played.stopped["detail"], DETAIL_LENGTH)
    names = [
        _plain(name, NAME_LENGTH) or _("Seat %(seat)d") % {"seat": seat}
        for seat, name in enumerate(record["players"])
    ]
    # Written afresh, so that the page holds nothing of the file that the engine has not read.
    clean = played.record(names)
    for deal in clean["deals"]:
        deal.pop("fairness", None)
    return Match(
        rules=clean["rules"],
        players=names,
        packed_record=pack_record(clean),
        stopped=played.stopped,
        deals=[list(points) for points in played.sheet],
        totals=clean["totals"],
        winner=played.winner,
    )


def _plain(text: str, length: int) -> str:
    return shortened(visible(text[: 4 * length].encode(errors="replace").decode()), length)
