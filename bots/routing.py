from typing import Any

from django.urls import path

from accounts.viewers import Viewer
from bots.ladder.names import LADDER_TOPIC
from core.live import TopicConsumer


class LadderConsumer(TopicConsumer):
    def topic_for(self, user: Viewer, **route: Any) -> str:
        return LADDER_TOPIC


websocket_urlpatterns: list[Any] = [path("ws/ladder/", LadderConsumer.as_asgi())]  # type: ignore[arg-type]
