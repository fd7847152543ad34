"""Invite keys, which open a private table and its match to whoever has the link."""

import secrets
from collections.abc import Iterable
from typing import Any

SESSION_ENTRY = "table_keys"
REMEMBERED = 50


def new_key() -> str:
    return secrets.token_urlsafe(12)


def is_among(key: str, offered: Iterable[str]) -> bool:
    wanted = key.encode()
    return bool(key) and any(secrets.compare_digest(wanted, one.encode(errors="replace")) for one in offered)


def holds(request: Any, key: str) -> bool:
    """Whether the request has `key`, in its address or its session. A browser's session remembers it."""
    remembered = request.session.get(SESSION_ENTRY, [])
    if is_among(key, remembered):
        return True
    if not is_among(key, [request.GET.get("key", "")]):
        return False
    if "Authorization" not in request.headers:
        request.session[SESSION_ENTRY] = [*remembered, key][-REMEMBERED:]
    return True
