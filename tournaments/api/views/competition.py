"""The routes of a bot competition: its submissions, their sources, and the matches of a series."""

from collections.abc import Sequence
from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.viewers import account_of
from bots.ladder.reading import reason_for
from bots.services.authoring import owns
from core.api.parser import StrictJSONParser
from core.api.serializers import checked
from core.api.views import Route
from tournaments.api import competition_serializers as shapes
from tournaments.api.competition_serializers import BotSubmissionSerializer
from tournaments.api.views.events import InTournament
from tournaments.models import BotSubmission
from tournaments.ranking.series import seating_of
from tournaments.services import access, deadline, series, sources, submissions
from tournaments.views.competition import sources_response


def _described(request: Request, sent: Sequence[BotSubmission]) -> list[dict[str, Any]]:
    playing = [one.playing for one in deadline.sent_bots({one.entry_id for one in sent}).values()]
    rows = [
        {
            "id": one.pk,
            "entry": one.entry_id,
            "status": one.status,
            "plays": one in playing,
            "bot": one.version.ref if owns(request.user, one.version.bot) else None,
            "reason": reason_for(one.version, request.user) if one.status == one.Status.REJECTED else "",
            "source_shared": one.source_shared,
            "sent_at": one.sent_at,
        }
        for one in sent
    ]
    return list(BotSubmissionSerializer(rows, many=True).data)


class Submissions(InTournament):
    """The bots that have been sent to a competition."""

    open_methods = ("GET", "POST")
    parser_classes = [MultiPartParser, StrictJSONParser]

    @extend_schema(operation_id="submissions_list", responses=BotSubmissionSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Your submissions, newest first. A director gets everyone's."""
        page = self.paginate_queryset(submissions.visible_submissions(request.user, self.tournament))
        return self.get_paginated_response(_described(request, page or []))

    @extend_schema(request=shapes.NewSubmissionSerializer, responses={201: BotSubmissionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Enters a bot before the deadline. Once it passes its check, it replaces any that you sent before."""
        sent = checked(shapes.NewSubmissionSerializer, request.data)
        user = account_of(request)
        if "source" in sent:
            made = submissions.upload_bot(
                user, self.tournament, sent["source"], sent["name"], sent["share_source"]
            )
        else:
            made = submissions.choose_bot(user, self.tournament, sent["bot"], sent["share_source"])
        return Response(_described(request, [made])[0], 201)


class OneSubmission(InTournament):
    """One submission."""

    @extend_schema(responses=BotSubmissionSerializer)
    def get(self, request: Request, id: int, submission_id: int) -> Response:
        """How its check went, for its author or a director."""
        found = submissions.find_submission(request.user, self.tournament, submission_id)
        return Response(_described(request, [found])[0])


class SubmissionSource(InTournament):
    """A submission's files."""

    open_methods = ()

    @extend_schema(responses=shapes.SourceFileSerializer(many=True))
    def get(self, request: Request, id: int, submission_id: int) -> Response:
        """Its files as text, for a director, if the rules said so when it was sent."""
        _submission, files = sources.read_source(request.user, self.tournament, submission_id)
        return self.paged(files, shapes.SourceFileSerializer)


class AllSources(InTournament):
    """A competition's sources."""

    open_methods = ()

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int) -> StreamingHttpResponse:
        """A zip of each entry's bot that directors may read, with an index."""
        return sources_response(request._request, self.tournament)


class SeriesMatches(Route):
    """The series of a competition's pairing."""

    @extend_schema(responses=shapes.SeriesMatchSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Its matches so far, in order."""
        pairing = access.find_pairing(request.user, id)
        rows = [
            {
                "number": row.number + 1,
                "decks": seating_of(row.number, pairing.tournament.series_length).decks + 1,
                "turned": row.turned,
                **row.result._asdict(),
                "fault": row.fault,
                "replay": row.pk,
                "replay_url": row.replay_url,
            }
            for row in series.scored_matches(pairing)
        ]
        return self.paged(rows, shapes.SeriesMatchSerializer)
