"""The REST API and its OpenAPI schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["core.api.parser.StrictJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "core.api.pagination.Pages",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.manners.AlwaysJson",
    "DEFAULT_METADATA_CLASS": "core.api.manners.BriefOptions",
    "DEFAULT_SCHEMA_CLASS": "core.api.schema.SchemaWithErrors",
    "EXCEPTION_HANDLER": "core.api.errors.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Pushtable API",
    "DESCRIPTION": "Live tables, tournaments and the bot ladder.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "GET_LIB_DOC_EXCLUDES": "core.api.schema.undescribed_bases",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "EntryStatus": "tournaments.models.Entry.Status",
        "TournamentStatus": "tournaments.models.Tournament.Status",
        "ActionEnum": [
            "start",
            "pause",
            "move",
            "clear",
        ],  # the timer's, under the name that it was released with
        "ClubRole": "accounts.models.Membership.Role",
    },
}
