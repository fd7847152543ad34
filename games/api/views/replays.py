"""The routes of finished matches."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import ApiToken
from accounts.viewers import account_of
from core.api.serializers import checked
from core.refusals import NotFound
from games.api.serializers.answers import RecordSerializer, ReviewSerializer, TableSerializer
from games.api.serializers.bodies import PositionSerializer
from games.models import Match
from games.services import matches, retrying, review
from games.tables.sight import Scene


class ReplayRecord(APIView):
    @extend_schema(responses=RecordSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A finished match's record."""
        record = matches.find_for(request, id).record
        if record is None:
            raise NotFound(_("This match has no record of its play."))
        return Response(record)


def _review_of(match: Match) -> Response:
    return Response({"status": review.status_of(match), "marks": review.marks_of(match)})


class Review(APIView):
    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The decisions that cost most."""
        return _review_of(matches.find_for(request, id))

    @extend_schema(request=None, responses=ReviewSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Asks a worker to review the match."""
        match = matches.find_for(request, id)
        review.request_review(match, f"user:{request.user.pk}")
        return _review_of(match)


class Retry(APIView):
    @extend_schema(request=PositionSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Seats you at a position of the match, to play the rest of its deal against bots."""
        match = matches.find_for(request, id)
        position = checked(PositionSerializer, request.data)
        in_browser = not isinstance(request.auth, ApiToken)
        table = retrying.try_again(match, **position, user=account_of(request), in_browser=in_browser)
        return Response(Scene(table).state_for(request.user.pk))
