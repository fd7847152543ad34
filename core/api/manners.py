"""Where the API departs from the framework's defaults."""

from collections.abc import Iterable
from typing import Any

from rest_framework.metadata import SimpleMetadata
from rest_framework.negotiation import DefaultContentNegotiation


class AlwaysJson(DefaultContentNegotiation):
    """There is one form of answer, so neither `Accept` nor `?format=` is a reason to refuse."""

    def select_renderer(self, request: Any, renderers: Iterable[Any], format_suffix: Any = None) -> Any:
        """The only renderer."""
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class BriefOptions(SimpleMetadata):
    """OPTIONS leaves bodies to the schema. The default would ask each route for a serializer and a queryset."""

    def determine_actions(self, request: Any, view: Any) -> dict[str, Any]:
        """Describe none."""
        return {}
