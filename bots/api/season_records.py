"""The route of a season's records."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.serializers import IntegerField

from bots.api.serializers import LadderFilterSerializer
from bots.ladder import reading, season_records
from core.api.serializers import checked
from core.api.views import Route


class RecordsFilterSerializer(LadderFilterSerializer):
    """Which season, and where in it to begin."""

    after = IntegerField(
        min_value=0, max_value=2**63 - 1, default=0, help_text="Only matches with a higher number than this."
    )


class SeasonRecords(Route):
    """A season's records, in bulk."""

    @extend_schema(
        parameters=[RecordsFilterSerializer], responses={(200, "application/gzip"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        """Streams a season's public records as gzipped JSON, one a line, oldest first."""
        wanted = checked(RecordsFilterSerializer, request.query_params)
        return season_records.download(request, reading.find_season(wanted.get("season")), wanted["after"])
