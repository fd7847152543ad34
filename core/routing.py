"""The socket that serves every live page."""

from typing import Any

from django.urls import path

from core.live.consumer import PageConsumer

websocket_urlpatterns: list[Any] = [path("ws/pages/", PageConsumer.as_asgi())]  # type: ignore[arg-type]
