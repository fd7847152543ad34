"""Coroutines that run for the life of each web process."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

Loop = Callable[[], Coroutine[Any, Any, None]]

logger = logging.getLogger(__name__)
_loops: list[Loop] = []


def runs_in_web(loop: Loop) -> Loop:
    """Have every web process run this coroutine, and start it again if it fails."""
    _loops.append(loop)
    return loop


async def _keep_running(loop: Loop) -> None:
    while True:
        try:
            return await loop()
        except Exception:
            logger.exception("%s failed and starts again", loop.__qualname__)
            await asyncio.sleep(1)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    """The ASGI lifespan application."""
    await receive()
    tasks = [asyncio.create_task(_keep_running(loop)) for loop in _loops]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})
