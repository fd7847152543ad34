"""The route of an event's featured match."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, IntegerField

from core.api.serializers import Shape, checked
from tournaments.api.views.events import InTournament
from tournaments.services import featuring


class FeaturePickSerializer(Shape):
    """The match to feature."""

    match = IntegerField(min_value=1, max_value=2**62)


class FeatureSerializer(Shape):
    """What an event's broadcast shows."""

    match = IntegerField(allow_null=True, help_text="Null until a match has a table.")
    table = IntegerField(allow_null=True)
    picked = BooleanField(help_text="A director chose it. Otherwise it is the closest.")


class FeaturedMatch(InTournament):
    """The match in an event's broadcast."""

    @extend_schema(responses=FeatureSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The match that the broadcast shows."""
        feature = featuring.featured_in(self.tournament)
        if feature is None:
            return Response({"match": None, "table": None, "picked": False})
        return Response(
            {"match": feature.pairing_id, "table": feature.pairing.table_id, "picked": feature.is_picked}
        )

    @extend_schema(request=FeaturePickSerializer, responses=FeatureSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Features a match until it ends."""
        featuring.pick(request.user, self.tournament, checked(FeaturePickSerializer, request.data)["match"])
        return self.get(request, id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Lets the broadcast follow the closest match again."""
        featuring.pick(request.user, self.tournament, None)
        return Response(status=204)
