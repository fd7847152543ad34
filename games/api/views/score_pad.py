"""The score pad's route."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.serializers import checked
from games import score_pad
from games.api.serializers.score_pad import PadFactsSerializer, PadSheetSerializer, PadTotalsSerializer


class ScorePad(APIView):
    """Scoring a match that is played with real cards. It needs no account, and stores nothing."""

    permission_classes = [AllowAny]

    @extend_schema(responses=PadFactsSerializer)
    def get(self, request: Request) -> Response:
        """What each card counts, and each deal's contract and dealer."""
        return Response(score_pad.facts())

    @extend_schema(request=PadSheetSerializer, responses=PadTotalsSerializer)
    def post(self, request: Request) -> Response:
        """Checks and adds up the deals so far."""
        return Response(score_pad.add_up(**checked(PadSheetSerializer, request.data)))
