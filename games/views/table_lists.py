"""The lists of tables in the lobby and on the home page."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.timesince import timesince

from accounts.viewers import Viewer
from core.live import LiveView, Personal, Region, Shared, Subject
from games.models import Match, Seat, Table
from games.tables.store import LOBBY_TOPIC

Row = dict[str, Any]

LISTED = 50
JUST_FINISHED = 10
COLUMNS = ("id", "status", "title", "deal", "private", "clock_turn", "rules", "maker", "created_at")


def _rows(tables: QuerySet[Table]) -> list[Row]:
    """Each table with its seats' names, and the accounts to which it belongs."""
    rows: dict[int, Row] = {}
    for columns in tables.values(*COLUMNS):
        rows[columns["id"]] = {**columns, "names": [], "owners": {columns["maker"]}}
    seats = Seat.objects.filter(table__in=list(rows)).order_by("number")
    for table, name, user in seats.values_list("table", "name", "user"):
        rows[table]["names"].append(name)
        rows[table]["owners"].add(user)
    return list(rows.values())


def _public_tables(most: int, without: Collection[int] = ()) -> dict[str, list[Row]]:
    public = Table.objects.filter(private=False).exclude(pk__in=without).order_by("-pk")
    return {
        "waiting": _rows(public.filter(status=Table.Status.WAITING, tournament=False)[:most]),
        "playing": _rows(public.filter(status=Table.Status.PLAYING)[:most]),
    }


def _own_tables(user_ids: Collection[int]) -> dict[int | None, list[Row]]:
    """The unfinished tables that each of these accounts made or sits at, newest first."""
    own: dict[int | None, list[Row]] = defaultdict(list)
    if user_ids:
        seated = Seat.objects.filter(user__in=user_ids, table__status__in=Table.UNFINISHED).values("table")
        tables = Table.objects.filter(Q(maker__in=user_ids) | Q(pk__in=seated), status__in=Table.UNFINISHED)
        for row in _rows(tables.filter(retry__isnull=True).order_by("-pk")):
            for user in row.pop("owners").intersection(user_ids):
                own[user].append(row)
    return own


def _with_age(row: Row) -> Row:
    return {**row, "created_at": None, "age": timesince(row["created_at"])}


def tables_to_show(user: Viewer, most: int) -> dict[str, list[Row]]:
    """A few of the reader's `own` tables, and of the others that are `waiting` or `playing`."""
    own = _own_tables([user.pk] if user.pk else [])[user.pk][:most]
    return {"own": [_with_age(row) for row in own], **_public_tables(most, [row["id"] for row in own])}


class Lobby(Subject):
    """The site's tables."""

    @classmethod
    def topic_of(cls, id: None) -> str:
        """There is one lobby."""
        return LOBBY_TOPIC

    @cached_property
    def own(self) -> dict[int | None, list[Row]]:
        """Each reader's tables, private ones included."""
        return _own_tables(self.user_ids)


def _public_lists(lobby: Lobby) -> dict[str, Any]:
    finished = Table.objects.filter(status=Table.Status.FINISHED, private=False).order_by("-pk")
    matches = list(finished.values_list("match", flat=True)[:JUST_FINISHED])
    return {**_public_tables(LISTED), "recent": Match.objects.scored().filter(pk__in=matches).order_by("-pk")}


class LobbyView(LiveView[Lobby]):
    """The reader's own tables, and then everyone's."""

    template_name = "games/pages/lobby.html"
    subject_class = Lobby

    def regions(self) -> list[Region]:
        """The reader's own are hidden from the public lists by `data-live-mine`."""
        own = self.subject.own[self.request.user.pk][:LISTED]
        return [
            Personal("games/regions/own_tables.html", own=[_with_age(row) for row in own]),
            Shared("games/regions/public_tables.html", _public_lists),
        ]
