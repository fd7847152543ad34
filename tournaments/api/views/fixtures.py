"""The routes of fixtures: the links for their results, and starting one online."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.addresses import public_url
from tournaments.api.match_serializers import MatchSerializer, SheetLinkSerializer
from tournaments.api.views.events import InTournament
from tournaments.models import Pairing, Tournament
from tournaments.services import access, fixtures


class SheetLinks(InTournament):
    """Whoever has a link may write on that match's sheet, so only directors get them."""

    open_methods = ()

    @extend_schema(responses=SheetLinkSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The link of each match that is still to be reported, in an event that is played in person."""
        to_report = self.tournament.pairings.filter(
            status__in=Pairing.OPEN, tournament__venue=Tournament.Venue.IN_PERSON
        )
        links = [
            {"match": one.pk, "url": public_url(request, one.sheet_url)}
            for one in to_report.only("key", "tournament")
        ]
        return self.paged(links, SheetLinkSerializer)


class ReadyForFixture(APIView):
    """A side's offer to play an online fixture now."""

    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Says that your side is ready. The table opens once both are, or at once for a director."""
        pairing = fixtures.offer_to_play(request.user, access.find_pairing(request.user, id))
        return Response(MatchSerializer(pairing).data)

    @extend_schema(responses={200: MatchSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """Takes back your side's offer."""
        pairing = fixtures.take_back_offer(request.user, access.find_pairing(request.user, id))
        return Response(MatchSerializer(pairing).data)
