"""A socket that outlives its token."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from accounts import socket_auth
from accounts.models import ApiToken


@pytest.mark.django_db(transaction=True)
def test_a_silent_socket_stops_hearing_once_its_token_is_revoked(make_user, monkeypatch):
    monkeypatch.setattr(socket_auth, "RECHECK_SECONDS", 0)
    header = f"Token {ApiToken.issue(make_user('ann'), 'bot')}"
    heard = []

    async def hear(message):
        heard.append(message.get("text") or message["code"])

    async def table(scope, receive, send):
        await send({"type": "websocket.send", "text": "before"})
        await sync_to_async(ApiToken.objects.all().delete)()
        for _ in range(2):
            await send({"type": "websocket.send", "text": "after"})

    async_to_sync(socket_auth.SocketAuth(table))(
        {"headers": [(b"authorization", header.encode())]}, None, hear
    )
    assert heard == ["before", socket_auth.REVOKED]
