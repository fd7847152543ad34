import contextlib
import gc
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from core.arguments import port_number
from core.refusals import OUTAGES
from core.system.event_loop import EVENT_LOOP
from core.system.files import allow_many_open_files
from core.system.processes import hear_stop_requests
from deploy.launch.network import require_free_port
from deploy.management.base import OperatorCommand
from deploy.ops.upgrade import is_up_to_date

# The backstop. Consumers have lower limits of their own, which they can explain.
MAX_SOCKET_MESSAGE_BYTES = 256 * 1024


def _spare_the_collector() -> None:
    """A full collection stops every socket, and most of what it would walk is the site's own code."""
    import_module("deploy.asgi")
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _require_tables() -> None:
    with contextlib.closing(connection), contextlib.suppress(*OUTAGES):  # an outage is waited out
        if not is_up_to_date():
            raise CommandError("The database is not ready for this release. Run `pushtable upgrade` first.")


class Command(OperatorCommand):
    help = "Runs one web process: pages, the API and sockets. It does not migrate."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=port_number, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        require_free_port(host, port)
        _require_tables()
        allow_many_open_files()
        _spare_the_collector()
        hear_stop_requests()
        uvicorn.run(
            "deploy.asgi:application",
            host=host,
            port=port,
            workers=1,
            loop=EVENT_LOOP,
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            # Deflate would compress each broadcast once for every spectator.
            ws_per_message_deflate=False,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
