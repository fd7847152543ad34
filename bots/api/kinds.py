"""The route that says which kinds of upload this site takes."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DictField, IntegerField, ListField

from bots import limits
from bots.services.availability import refused_kinds
from bots.uploads import PYTHON, WASM
from core.api.serializers import Shape
from core.api.views import Route


class UploadKindsSerializer(Shape):
    """What may be uploaded here."""

    kinds = ListField(child=CharField(), help_text="Those that it runs, of python and wasm.")
    refused = DictField(child=CharField(), help_text="For each of the others, why.")
    most_bytes = IntegerField(help_text="Of an uploaded file.")


class UploadKinds(Route):
    """The kinds of upload."""

    @extend_schema(responses=UploadKindsSerializer)
    def get(self, request: Request) -> Response:
        """Which kinds of bot this site runs, and why not the others."""
        refused = refused_kinds()
        kinds = [kind for kind in (PYTHON, WASM) if kind not in refused]
        return Response({"kinds": kinds, "refused": refused, "most_bytes": limits.UPLOAD_BYTES})
