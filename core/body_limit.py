"""Refuses an oversized request while it arrives. Django would first store the whole of it."""

import asyncio
import json
from collections import Counter
from typing import Any

from core.api.errors import error_body

# Above every upload's own limit, so that the view can say which was passed.
MOST_BYTES = 16 << 20
# Set in the scope of a request whose body passed that.
BODY_LEFT_OUT = "body_left_out"
ADDRESS_BYTES = 8 << 10
HEADER_BYTES = 8 << 10  # each, but for the cookies, which other sites on one host may add to
ALL_HEADERS_BYTES = 32 << 10


class BodyLimit:
    """ASGI middleware that limits a request's address, headers and body."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = list(scope["headers"])
        received = 0
        if len(scope["path"]) + len(scope["query_string"]) > ADDRESS_BYTES:
            return await _refuse(send, 414, f"An address may hold at most {ADDRESS_BYTES >> 10} KB.")
        if _are_too_large(headers):
            most = f"{HEADER_BYTES >> 10} KB each, and {ALL_HEADERS_BYTES >> 10} KB in all"
            return await _refuse(send, 431, f"Headers may hold at most {most}.")
        claimed = dict(headers).get(b"content-length", b"")
        if len(claimed) > 12 or (claimed.isdigit() and int(claimed) > MOST_BYTES):
            return await self._refuse_body(scope, send)

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MOST_BYTES:
                await self._refuse_body(scope, send)
                return {"type": "http.disconnect"}
            if not claimed and message["type"] == "http.request" and not message.get("more_body"):
                # A body sent in chunks states no length, and the parsers would take it for empty.
                headers.append((b"content-length", b"%d" % received))
            return message

        return await self.inner({**scope, "headers": headers}, counted, send)

    async def _refuse_body(self, scope: Any, send: Any) -> None:
        if scope["path"].startswith("/api/"):
            return await _refuse(send, 413, f"A request may hold at most {MOST_BYTES >> 20} MB.")
        # A person sent a form. Django draws the refusal, in their language, from the request without its body.
        headers = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content-")]
        nothing: asyncio.Queue[Any] = asyncio.Queue()
        nothing.put_nowait({"type": "http.request"})
        return await self.inner({**scope, "headers": headers, BODY_LEFT_OUT: True}, nothing.get, send)


def _are_too_large(headers: list[tuple[bytes, bytes]]) -> bool:
    sizes: Counter[bytes] = Counter()
    for name, value in headers:  # Django joins those of one name
        sizes[name] += len(name) + len(value)
    if sizes.total() > ALL_HEADERS_BYTES:
        return True
    return any(size > HEADER_BYTES for name, size in sizes.items() if name != b"cookie")


async def _refuse(send: Any, status: int, detail: str) -> None:
    body = json.dumps(error_body(detail, "too_large")).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
