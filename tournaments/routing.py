from typing import Any

from django.urls import path

from core.live import TopicConsumer
from tournaments.services.access import find_tournament
from tournaments.services.sheets import find_sheet


class TournamentConsumer(TopicConsumer):
    def topic_for(self, user: Any, **route: Any) -> str:
        if "key" in route:
            return find_sheet(route["key"]).tournament.topic
        return find_tournament(user, route["tournament_id"]).topic


websocket_urlpatterns: list[Any] = [
    path("ws/tournaments/<int:tournament_id>/", TournamentConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/sheets/<slug:key>/", TournamentConsumer.as_asgi()),  # type: ignore[arg-type]
]
