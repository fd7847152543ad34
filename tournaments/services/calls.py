"""Calls: what a player must be told of their table at an event, on whichever page they are."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from core import uptime
from games.models import Seat, Table
from games.tables.machine.state import StandIn
from games.titles import shown_title
from tournaments.formats import FORMATS
from tournaments.models import Pairing, Player, Tournament

READY = "ready"
PLAYING = "playing"
STAND_IN = "stand_in"
WON = "won"
LOST = "lost"
# The cause of a win or a loss that is not the one which the table itself ended with.
CORRECTED = "corrected"
# For this long, people are told of a match that the event decided without its being played out.
NEWS_LASTS = timedelta(minutes=10)
# Someone who has been called is noted as being on the site this often, and counts as there for a little longer.
NOTE_EVERY = timedelta(seconds=10)
ON_THE_SITE_FOR = timedelta(seconds=30)


class Call(TypedDict):
    """One thing to tell one player. docs/api-events.md describes it."""

    kind: str
    cause: str | None
    table: int
    title: str
    url: str
    break_url: str | None


def calls_by_user(user_id: int | None = None) -> dict[int, list[Call]]:
    """Everybody's calls, or one person's, oldest first. It is one query, however many are called."""
    seats = _called_seats().filter(user=user_id) if user_id else _called_seats()
    columns = ("user", "number", "stand_in", "table", "table__title", "table__status", "table__cause")
    found: dict[int, list[Call]] = defaultdict(list)
    drop_ins = [key for key, format in FORMATS.items() if format.drop_in]
    with_breaks = Pairing.objects.filter(table=OuterRef("table"), stage__format__in=drop_ins)
    seats = seats.annotate(
        event=Subquery(with_breaks.values("tournament")[:1]),
        winner=Subquery(_forfeits().values("winner")[:1]),
    )
    for row in seats.order_by("table").values_list(*columns, "table__result", "event", "winner"):
        user, number, stand_in, table, title, status, cause, result, event, winner = row
        if result:
            kind = WON if winner == number % 2 else LOST
            cause = cause if winner == result["winner"] else CORRECTED
        elif status == Table.Status.WAITING:
            kind = READY
        else:
            kind = STAND_IN if stand_in else PLAYING
        url = Table(pk=table).get_absolute_url()
        break_url = f"/api/v1/tournaments/{event}/break/" if event and kind == READY else None
        found[user].append(
            Call(kind=kind, cause=cause or None, table=table, title=title, url=url, break_url=break_url)
        )
    return dict(found)


def deliver(user_id: int) -> list[Call]:
    """One person's calls, for a page or a program that is about to be given them."""
    calls = calls_by_user(user_id).get(user_id, [])
    if is_awaited(calls):
        note_on_the_site([user_id])
    return worded(calls)


def worded(calls: Iterable[Call]) -> list[Call]:
    """The calls, with their titles in the reader's language."""
    return [{**call, "title": shown_title(call["title"])} for call in calls]


def is_awaited(calls: Iterable[Call]) -> bool:
    """Whether a table is waiting for the person who has these calls."""
    return any(call["kind"] == READY for call in calls)


def may_be_called(user_id: int) -> bool:
    """Whether this person has a call, or is in an online event that may yet make one."""
    entered = Player.objects.filter(
        user=user_id, replaced=False, entry__tournament__venue=Tournament.Venue.ONLINE
    )
    entered = entered.exclude(entry__tournament__status=Tournament.Status.FINISHED)
    seated = Seat.objects.filter(user=user_id, table__in=_current_tables())
    return User.objects.filter(Exists(entered) | Exists(seated), pk=user_id).exists()


def note_on_the_site(user_ids: Iterable[int]) -> None:
    """These people have been shown that their table is ready, so a stand-in will save them from forfeiting."""
    kept = Seat.objects.filter(user__in=user_ids, joined=False)
    kept.filter(table__tournament=True, table__status=Table.Status.WAITING).update(seen_at=uptime.now())


def seats_on_the_site(table_id: int) -> QuerySet[Seat]:
    """The seats of a table that are not taken, though their people are on the site."""
    return Seat.objects.filter(table=table_id, joined=False, seen_at__gte=uptime.now() - ON_THE_SITE_FOR)


def _current_tables() -> QuerySet[Table]:
    current = Q(status__in=Table.UNFINISHED) | Q(decided_at__gt=uptime.now() - NEWS_LASTS)
    return Table.objects.filter(current, tournament=True)


def _forfeits() -> QuerySet[Pairing]:
    """A seat's match, if it stands as a forfeit. A director may have turned it round since the table ended."""
    return Pairing.objects.filter(table=OuterRef("table"), outcome=Pairing.Outcome.FORFEIT)


def _called_seats() -> QuerySet[Seat]:
    not_sat_down = Q(table__status=Table.Status.WAITING, joined=False)
    away = Q(present=False) | Q(disconnected=True)
    missed = Q(table__status=Table.Status.PLAYING) & away & ~Q(stand_in=StandIn.LEFT)
    # Not once a director has put a score in its place, or had it played again.
    decided = Q(table__status=Table.Status.FINISHED) & Exists(_forfeits())
    return Seat.objects.filter(
        not_sat_down | missed | decided, table__in=_current_tables(), user__isnull=False
    )
