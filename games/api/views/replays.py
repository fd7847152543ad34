"""The routes of finished matches."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.refusals import NotFound
from games.api.serializers.answers import RecordSerializer, ReviewSerializer
from games.models import Match
from games.services import matches, review


class ReplayRecord(APIView):
    @extend_schema(responses=RecordSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A finished match's record."""
        record = matches.find_for(request, id).record
        if record is None:
            raise NotFound(_("This match has no record of its play."))
        return Response(record)


def _review_of(match: Match) -> Response:
    return Response({"status": review.status_of(match), "marks": match.review or []})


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
