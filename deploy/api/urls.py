from csp.decorators import csp_update
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

# Swagger UI styles its icons inline. The page shows nothing that a user wrote.
inline_styles = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", inline_styles(SpectacularSwaggerSplitView.as_view(url_name="schema")), name="api-docs"),
    path("", include("accounts.api.urls")),
    path("", include("games.api.urls")),
    path("", include("bots.api.urls")),
    path("", include("tournaments.api.urls")),
]
