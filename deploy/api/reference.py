"""The schema's route, and the reference page that reads it."""

from csp.decorators import csp_update
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response


class SchemaRoute(SpectacularAPIView):
    """YAML, or JSON with `?format=json`. Its errors are JSON, like any other route's."""

    content_negotiation_class = DefaultContentNegotiation

    def handle_exception(self, exc: Exception) -> Response:
        self.request.accepted_renderer, self.request.accepted_media_type = JSONRenderer(), "application/json"
        return super().handle_exception(exc)


# Swagger UI styles its icons inline.
reference_page = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    TemplateView.as_view(template_name="api_reference.html")
)
