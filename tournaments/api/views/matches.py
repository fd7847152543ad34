"""The routes of rounds, matches and results."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services.access import directs, require_director, require_scorer
from core.api.serializers import checked
from tournaments.api import match_serializers as shapes
from tournaments.api.match_serializers import MatchSerializer, RoundSerializer
from tournaments.api.views.events import InTournament
from tournaments.models import Pairing
from tournaments.services import access, progress, results, rounds


class Rounds(InTournament):
    """An event's rounds."""

    @extend_schema(responses=RoundSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The rounds drawn. Only a director sees a draft."""
        drawn = self.tournament.drawn_rounds.all()
        if not directs(request.user, self.tournament.club):
            drawn = drawn.exclude(published_at=None)
        return self.paged(drawn, RoundSerializer)

    @extend_schema(request=shapes.DrawSerializer, responses={200: RoundSerializer, 201: RoundSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Draws and publishes a round. Asking again changes nothing."""
        drawn, changed = rounds.draw_round(
            request.user, self.tournament, **checked(shapes.DrawSerializer, request.data)
        )
        return Response(RoundSerializer(drawn).data, 201 if changed else 200)


class OneRound(InTournament):
    """One round."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, number: int) -> Response:
        """Takes back a round in which nothing has been played."""
        rounds.take_back(request.user, self.tournament, number)
        return Response(status=204)


class SwapInRound(InTournament):
    """Changing a draft."""

    @extend_schema(request=shapes.SwapSerializer, responses={204: None})
    def post(self, request: Request, id: int, number: int) -> Response:
        """Two entries change places in a draft."""
        rounds.swap(
            request.user, self.tournament, number, *checked(shapes.SwapSerializer, request.data)["entries"]
        )
        return Response(status=204)


class Matches(InTournament):
    """An event's matches."""

    @extend_schema(parameters=[shapes.MatchFilterSerializer], responses=MatchSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The matches of every round, or of one."""
        found = self.tournament.pairings.exclude(status=Pairing.Status.SKIPPED, table_number=None)
        if not directs(request.user, self.tournament.club):
            found = found.exclude(status=Pairing.Status.DRAFT)
        number = checked(shapes.MatchFilterSerializer, request.query_params).get("round")
        if number:
            found = found.filter(round__number=number)
        found = found.select_related("round", "stage").prefetch_related("members")
        return progress.read_settled(self.tournament, lambda: self.paged(found.all(), MatchSerializer))

    @extend_schema(request=shapes.AddedTableSerializer, responses={201: MatchSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Adds a table to the running round."""
        entries = checked(shapes.AddedTableSerializer, request.data).get("entries")
        if entries:
            added = rounds.add_table(request.user, self.tournament, entries)
        else:
            [added] = rounds.seat_unseated(request.user, self.tournament, most=1)
        return Response(MatchSerializer(added).data, 201)


class InMatch(APIView):
    """A route of one match. Only directors change it, but for the methods in `for_scorers`."""

    pairing: Pairing
    for_scorers: tuple[str, ...] = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.pairing = access.find_pairing(request.user, kwargs["id"])
        if request.method in self.for_scorers:
            require_scorer(request.user, self.pairing.tournament.club)
        elif request.method != "GET":
            require_director(request.user, self.pairing.tournament.club)

    def correction(self, shape: Any) -> dict[str, Any]:
        """The request's body. Unless it says otherwise, a bracket follows its results and other rounds stand."""
        usual = results.REDRAW if self.pairing.slot else results.KEEP
        return {"later": usual, **checked(shape, self.request.data)}


class OneMatch(InMatch):
    """One match."""

    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A match, with its result."""
        progress.catch_up(self.pairing.tournament, with_tables=True)
        return Response(MatchSerializer(access.find_pairing(request.user, id)).data)


class MatchResult(InMatch):
    """A match's score card."""

    for_scorers = ("PUT",)

    @extend_schema(request=shapes.ResultSerializer, responses=MatchSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Enters or corrects a result. A worker then scores it."""
        wanted = self.correction(shapes.ResultSerializer)
        if "totals" in wanted:
            pairing = results.enter_totals(request.user, self.pairing, **wanted)
        else:
            pairing = results.enter_result(request.user, self.pairing, wanted.pop("deals"), **wanted)
        return Response(MatchSerializer(pairing).data)

    @extend_schema(parameters=[shapes.VersionSerializer], responses=MatchSerializer)
    def delete(self, request: Request, id: int) -> Response:
        """Clears the result, so that the match is played again."""
        wanted = checked(shapes.VersionSerializer, request.query_params)
        return Response(MatchSerializer(results.clear_result(request.user, self.pairing, **wanted)).data)


class MatchForfeit(InMatch):
    """A match that was not played."""

    for_scorers = ("PUT",)

    @extend_schema(request=shapes.ForfeitSerializer, responses=MatchSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Enters a forfeit by one side or both."""
        wanted = self.correction(shapes.ForfeitSerializer)
        return Response(MatchSerializer(results.enter_forfeit(request.user, self.pairing, **wanted)).data)
