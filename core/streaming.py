"""Sending a large file while it is being made."""

from collections.abc import AsyncIterator, Iterator

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header


def streamed_file(
    request: HttpRequest, pieces: Iterator[bytes], name: str, kind: str
) -> StreamingHttpResponse:
    """A download that holds one piece at a time. Under ASGI, Django would first gather all of a plain iterator."""
    content = _one_by_one(pieces) if isinstance(request, ASGIRequest) else pieces
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(content, content_type=kind, headers=headers)


async def _one_by_one(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    next_piece = database_sync_to_async(lambda: next(pieces, None))
    while (piece := await next_piece()) is not None:
        yield piece
