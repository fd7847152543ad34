from typing import Any

from django.urls import path

from games import consumers

websocket_urlpatterns: list[Any] = [
    path("ws/tables/<int:table_id>/", consumers.TableConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/lobby/", consumers.LobbyConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/replays/<int:match_id>/", consumers.ReplayConsumer.as_asgi()),  # type: ignore[arg-type]
]
