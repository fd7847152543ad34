"""Refuses an oversized request while it arrives. Django would first store the whole of it."""

import json
from typing import Any

from core.api.errors import error_body

# Above every upload's own limit, so that the view can say which was passed.
MOST_BYTES = 16 << 20


class BodyLimit:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers, received = list(scope["headers"]), 0
        claimed = dict(headers).get(b"content-length", b"")
        if len(claimed) > 12 or (claimed.isdigit() and int(claimed) > MOST_BYTES):
            return await _refuse(send)

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MOST_BYTES:
                await _refuse(send)
                return {"type": "http.disconnect"}
            if not claimed and message["type"] == "http.request" and not message.get("more_body"):
                # A body sent in chunks states no length, and the parsers would take it for empty.
                headers.append((b"content-length", b"%d" % received))
            return message

        return await self.inner({**scope, "headers": headers}, counted, send)


async def _refuse(send: Any) -> None:
    body = json.dumps(error_body(f"A request may hold at most {MOST_BYTES >> 20} MB.", "too_large")).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
