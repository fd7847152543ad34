"""The event loop of a web process.

On Windows only the proactor loop can hold more than 512 sockets. As Python has it, it stops listening for
good if a phone drops its connection before it is accepted, and logs a traceback for each that drops later.
"""

import asyncio
import socket
import sys
from typing import Any

# For uvicorn's `loop`.
EVENT_LOOP = f"{__name__}:HallLoop" if sys.platform == "win32" else "auto"
# Python counts none as a ConnectionError: ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT, WSAENOTCONN.
PEER_GONE = (59, 64, 121, 10057)
RETRY_SECONDS = 0.5


def _is_peer_gone(error: BaseException | None) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in PEER_GONE


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_one_that_stays(listener))

        async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError as error:
                    if listener.fileno() == -1:
                        raise
                    if not _is_peer_gone(error):  # short of memory, say, which passes
                        await asyncio.sleep(RETRY_SECONDS)

    class HallLoop(asyncio.ProactorEventLoop):
        """A proactor loop that takes dropped connections in its stride."""

        def __init__(self) -> None:
            super().__init__(_Proactor())

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            """Log anything but a dropped connection."""
            if not _is_peer_gone(context.get("exception")):
                super().default_exception_handler(context)
