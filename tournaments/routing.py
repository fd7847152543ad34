from typing import Any

from django.urls import path

from tournaments.caller import CallsConsumer
from tournaments.consumers import TournamentConsumer

websocket_urlpatterns: list[Any] = [
    path("ws/calls/", CallsConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/tournaments/<int:tournament_id>/", TournamentConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/sheets/<slug:key>/", TournamentConsumer.as_asgi()),  # type: ignore[arg-type]
]
