from django.urls import include, path

from deploy.api.reference import SchemaRoute, reference_page

urlpatterns = [
    path("schema/", SchemaRoute.as_view(), name="schema"),
    path("docs/", reference_page, name="api-docs"),
    path("", include("accounts.api.urls")),
    path("", include("games.api.urls")),
    path("", include("bots.api.urls")),
    path("", include("tournaments.api.urls")),
]
