"""Database work for coroutines, on a bounded pool. Channels would put all of it on one thread."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.utils import translation

from core.jobs import connections
from core.refusals import OUTAGES

T = TypeVar("T")

THREADS = 6

logger = logging.getLogger(__name__)
# A pool hands work to each thread in turn, and each one's connection then reads its pages afresh.
# So one thread takes all that it can, and the others only what comes while it is busy.
_first = ThreadPoolExecutor(1, "live")
_first_is_busy = threading.Lock()
_others = ThreadPoolExecutor(THREADS - 1, "live-spare")


async def in_pool(work: Callable[..., T], *arguments: Any) -> T:
    """Runs `work` on one of the pool's threads, which keep their connections to SQLite, in the caller's language."""
    loop = asyncio.get_running_loop()
    language = translation.get_language() or settings.LANGUAGE_CODE
    if _first_is_busy.locked():
        return await loop.run_in_executor(_others, _run, work, arguments, language)
    with _first_is_busy:
        return await loop.run_in_executor(_first, _run, work, arguments, language)


def _run(work: Callable[..., T], arguments: tuple[Any, ...], language: str) -> T:
    if translation.get_language() != language:
        translation.activate(language)
    try:
        return work(*arguments)
    finally:
        connections.release()


@contextlib.contextmanager
def outlasting_outages() -> Iterator[None]:
    """For work that is repeated anyway, so that a restarting database costs one line in the log."""
    try:
        yield
    except OUTAGES as error:
        logger.warning("Live work waits for the database: %s", error)
