"""The routes by which a director runs online tables, and by which a player is called to one."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.viewers import account_of
from core.api.serializers import checked
from tournaments.api.match_serializers import MatchSerializer
from tournaments.api.table_serializers import (
    AllTimeSerializer,
    AwardSerializer,
    CallsSerializer,
    LiveTableSerializer,
    LiveTablesSerializer,
    SubstituteSerializer,
    TableMessageSerializer,
    TimeSerializer,
)
from tournaments.api.views.events import InTournament
from tournaments.api.views.matches import InMatch
from tournaments.live_tables import live_tables
from tournaments.services import calls, directing, progress


class Calls(APIView):
    """A player's own calls."""

    permission_classes = [IsAuthenticated]

    @extend_schema(responses=CallsSerializer)
    def get(self, request: Request) -> Response:
        """The tables at events that want you. Asking counts as being on the site."""
        return Response({"results": calls.deliver(account_of(request).pk), "next": None})


class AtAllTables(InTournament):
    """A director's route for all of an event's tables."""

    open_methods = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Tables that are due to open are opened first."""
        super().initial(request, *args, **kwargs)
        progress.catch_up(self.tournament, with_tables=True)

    def tables(self) -> Response:
        """How they stand now."""
        self.tournament.refresh_from_db(fields=["tables_paused"])
        rows = live_tables(self.tournament.pk)
        return Response({"paused": self.tournament.tables_paused, "results": rows, "next": None})


class LiveTables(AtAllTables):
    """The desk's view of the tables."""

    @extend_schema(responses=LiveTablesSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Each online table's deal, score, clock and seats. For directors."""
        return self.tables()


class PauseAll(AtAllTables):
    """The whole event's pause."""

    @extend_schema(request=None, responses=LiveTablesSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Pauses every table, and those yet to open."""
        directing.set_all_paused(request.user, self.tournament, True)
        return self.tables()

    @extend_schema(responses={200: LiveTablesSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """Lets every table go on."""
        directing.set_all_paused(request.user, self.tournament, False)
        return self.tables()


class TimeForAll(AtAllTables):
    """More time everywhere."""

    @extend_schema(request=AllTimeSerializer, responses=LiveTablesSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Adds to every clock, and to every wait for a no-show."""
        directing.add_time_to_all(request.user, self.tournament, **checked(AllTimeSerializer, request.data))
        return self.tables()


class MessageToAll(AtAllTables):
    """A word to everyone at a table."""

    @extend_schema(request=TableMessageSerializer, responses=LiveTablesSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Shows a message at every table."""
        directing.tell_all(request.user, self.tournament, **checked(TableMessageSerializer, request.data))
        return self.tables()


class AtOneTable(InMatch):
    """A director's route for one match's table."""

    def table(self) -> Response:
        """How it stands now. Bots may have finished the match since, which leaves nothing to show."""
        rows = live_tables(self.pairing.tournament_id, self.pairing.pk)
        return Response(rows[0]) if rows else Response(status=204)


class PauseTable(AtOneTable):
    """One table's pause."""

    @extend_schema(request=None, responses=LiveTableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Stops an online match. A move then gets 409, and no clock, bot, deal or wait runs."""
        directing.set_paused(request.user, self.pairing, True)
        return self.table()

    @extend_schema(responses={200: LiveTableSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """Lets it go on."""
        directing.set_paused(request.user, self.pairing, False)
        return self.table()


class TimeForTable(AtOneTable):
    """More time at one table."""

    @extend_schema(request=TimeSerializer, responses=LiveTableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Adds to one clock or all four. Before play, it lengthens the wait for a no-show."""
        directing.add_time(request.user, self.pairing, **checked(TimeSerializer, request.data))
        return self.table()


class MessageToTable(AtOneTable):
    """A word to one table."""

    @extend_schema(request=TableMessageSerializer, responses=LiveTableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Shows a message to its players and spectators."""
        directing.tell(request.user, self.pairing, **checked(TableMessageSerializer, request.data))
        return self.table()


class SeatSubstitute(AtOneTable):
    """A change of player."""

    @extend_schema(request=SubstituteSerializer, responses=LiveTableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Gives a seat to another person or a bot, for this match."""
        directing.substitute(request.user, self.pairing, **checked(SubstituteSerializer, request.data))
        return self.table()


class AwardMatch(InMatch):
    """A director's decision."""

    @extend_schema(request=AwardSerializer, responses=MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Ends an online match for one side. It counts as a win by forfeit."""
        awarded = directing.award(request.user, self.pairing, **checked(AwardSerializer, request.data))
        return Response(MatchSerializer(awarded).data)
