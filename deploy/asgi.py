"""The web entry point: pages, the API, sockets and the work that runs beside them."""

import os
import warnings
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "deploy.settings")
pages = get_asgi_application()

from accounts.routing import websocket_urlpatterns as account_sockets  # noqa: E402
from accounts.socket_auth import SocketAuth  # noqa: E402
from bots.routing import websocket_urlpatterns as bot_sockets  # noqa: E402
from core.background import lifespan  # noqa: E402
from core.body_limit import BodyLimit  # noqa: E402
from core.routing import websocket_urlpatterns as page_sockets  # noqa: E402
from core.sent_twice import FinishPosts  # noqa: E402
from games.routing import websocket_urlpatterns as table_sockets  # noqa: E402
from tournaments.routing import websocket_urlpatterns as tournament_sockets  # noqa: E402

# WhiteNoise reads its small files synchronously, and Django would say so for every one.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")


async def no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    """Refuse the handshake at an address that has no socket."""
    await send({"type": "websocket.close"})


routes = [*table_sockets, *bot_sockets, *tournament_sockets, *page_sockets, *account_sockets]
sockets = URLRouter([*routes, re_path("", no_such_socket)])  # type: ignore[arg-type, list-item]
application = ProtocolTypeRouter(
    {"http": BodyLimit(FinishPosts(pages)), "websocket": SocketAuth(sockets), "lifespan": lifespan}
)
