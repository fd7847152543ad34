"""Sentences for what a director did at a table, who really played its seats, and how a second try went."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.site_names import shown_name
from core.stored_text import retold
from games import marks
from games.tables.machine.retry import gain_of
from games.tables.machine.state import Json, NoticeKind, TableState


def notices_json(table: TableState) -> list[Json]:
    """The latest things that a director did or said here, oldest first."""
    return [
        {
            "id": notice["id"],
            "kind": notice["kind"],
            "text": _notice_text(notice, table),
            "seconds_ago": round((table.now - datetime.fromisoformat(notice["at"])).total_seconds()),
        }
        for notice in table.notices
    ]


def result_json(table: TableState) -> Json | None:
    """The result, with the reason for any stop in the reader's language."""
    result = table.result
    if not (result and result["stopped"]):
        return result
    return {**result, "stopped": {**result["stopped"], "detail": retold(result["stopped"]["detail"])}}


def length_of(seconds: int) -> str:
    """A length of time, in minutes if they are whole."""
    if seconds % 60:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    return ngettext("%(count)d minute", "%(count)d minutes", seconds // 60) % {"count": seconds // 60}


def _notice_text(notice: Json, table: TableState) -> str:
    seat = notice.get("seat")
    words = {
        "name": "" if seat is None else shown_name(table.seats[seat].name),
        "time": length_of(notice.get("seconds", 0)),
    }
    match notice["kind"]:
        case NoticeKind.PAUSED:
            return _("The director paused play.")
        case NoticeKind.UNPAUSED:
            return _("The pause is over. Play goes on.")
        case NoticeKind.WAIT:
            return _("The director will wait %(time)s longer for the players.") % words
        case NoticeKind.TIME if seat is None:
            return _("The director added %(time)s to every clock.") % words
        case NoticeKind.TIME:
            return _("The director added %(time)s to the clock of %(name)s.") % words
        case NoticeKind.SUBSTITUTE:
            return _("The director brought in a substitute. %(name)s now has the seat.") % words
    return _("The director says: %(message)s") % {"message": notice["message"]}


def shares_json(shares: Sequence[Json], names: Sequence[str]) -> list[Json]:
    """Each seat's share of a match, with a `text` that says it."""
    return [{**share, "text": _share_text(share, names[share["seat"]])} for share in shares]


def _share_text(share: Json, name: str) -> str:
    words = {**share, "name": name}
    sentences = []
    if share["before_substitute"]:
        text = _(
            "%(name)s came in as a substitute after %(before_substitute)d of the seat's %(turns)d turns."
        )
        sentences.append(text)
    elif share["before_substitute"] == 0:
        sentences.append(_("%(name)s came in as a substitute."))
    if share["stand_in"] and sentences:
        sentences.append(_("A stand-in played %(stand_in)d of %(turns)d turns in that seat."))
    elif share["stand_in"]:
        words["percent"] = round(100 * share["stand_in"] / share["turns"])
        sentences.append(_("A stand-in played %(stand_in)d of %(turns)d turns (%(percent)d%%) for %(name)s."))
    elif share["left"]:
        sentences.append(_("%(name)s left, and a stand-in took the seat."))
    return " ".join(sentence % words for sentence in sentences)


def retry_json(table: TableState) -> Json | None:
    """Which position the table tries again, the coach's advice until the first move, and at the end how it went."""
    retry = table.retry
    if retry is None:
        return None
    has_begun = table.seq > retry["seq"]
    gain = gain_of(table)
    return {
        **{key: retry[key] for key in ("match", "deal", "action", "points")},
        "advice": marks.advice_of(retry["mark"]) if retry["mark"] and not has_begun else None,
        "gain": gain,
        "verdict": None if gain is None else _verdict(gain),
        "comparison": None if gain is None else _comparison(table, retry),
    }


def _verdict(gain: int) -> str:
    if not gain:
        return _("The same as in the match")
    if gain > 0:
        text = ngettext("%(count)d point better this time!", "%(count)d points better this time!", gain)
    else:
        text = ngettext("%(count)d point worse this time", "%(count)d points worse this time", -gain)
    return text % {"count": abs(gain)}


def _comparison(table: TableState, retry: Json) -> str:
    team = retry["seat"] % 2
    now = table.sheet[-1]
    text = _(
        "In the match this deal cost your side %(ours_then)d and theirs %(theirs_then)d. "
        "Now it cost yours %(ours)d and theirs %(theirs)d."
    )
    return text % {
        "ours_then": retry["points"][team],
        "theirs_then": retry["points"][1 - team],
        "ours": now[team],
        "theirs": now[1 - team],
    }
