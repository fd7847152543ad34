"""The addresses of this app's sockets."""

from typing import Any

from django.urls import path

from accounts.consumers import QueueConsumer

websocket_urlpatterns: list[Any] = [path("ws/moderation/", QueueConsumer.as_asgi())]  # type: ignore[arg-type]
