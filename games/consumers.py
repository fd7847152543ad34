"""The sockets of tables, the lobby and replays."""

import json
from typing import Any
from urllib.parse import parse_qs

from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException

from core.api.errors import describe
from core.api.parser import parse_object
from core.api.serializers import checked
from core.live import TopicConsumer
from core.live.pool import in_pool
from core.live.sockets import QueuedConsumer
from core.refusals import NotFound, Refusal
from games import keys
from games.api.serializers import bodies
from games.services import review
from games.tables import chat, feed, moves, presence, seating
from games.tables.sitting import LOBBY_TOPIC

# By a message's type: what checks its body, and what it does.
HANDLERS: dict[str, tuple[Any, Any]] = {
    "move": (bodies.MoveSerializer, moves.make_move),
    "ready": (None, moves.mark_ready),
    "resume": (None, moves.resume),
    "shuffle": (bodies.ShuffleSerializer, moves.add_to_shuffle),
    "chat": (bodies.ChatSerializer, chat.say),
}


class TableConsumer(QueuedConsumer):
    listener: feed.Listener | None = None

    async def opened(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        query = parse_qs(self.scope["query_string"].decode(errors="replace"))
        await in_pool(self._admit, query.get("key", []))
        since = query.get("since", [""])[0]
        claimed = int(since) if since.isascii() and since.isdecimal() and len(since) < 10 else None
        self.listener = feed.Listener(self.post, self.user.pk, claimed)
        feed.listen(self.table_id, self.listener)

    def closed(self) -> None:
        if self.listener:
            feed.stop_listening(self.table_id, self.listener)

    def _admit(self, offered: list[str]) -> None:
        table = seating.find_table(self.table_id, self.user, lambda key: keys.is_among(key, offered))
        presence.note_presence(
            table, self.user, in_browser=b"authorization" not in dict(self.scope["headers"])
        )

    async def heard(self, text: str) -> None:
        message: dict[str, Any] = {}
        try:
            message = parse_object(text.encode())
            kind = message.get("type", "move")
            if kind != "ping":
                await in_pool(self._act, kind, message)
            answer: dict[str, Any] = {"type": "pong" if kind == "ping" else "ack"}
        except (Refusal, APIException) as error:
            status, body = describe(error)
            answer = {**body, "type": "error", "status": status}
        echo = message.get("id") if isinstance(message.get("id"), str | int) else None
        seq = self.listener.since if self.listener and self.listener.greeted else 0
        self.post(json.dumps({**answer, "id": echo, "seq": seq}))

    def _act(self, kind: object, message: dict[str, Any]) -> None:
        if not isinstance(kind, str) or kind not in HANDLERS:
            raise Refusal(
                _("A message's type is one of: %(types)s.") % {"types": ", ".join([*HANDLERS, "ping"])}
            )
        checker, act = HANDLERS[kind]
        act(self.table_id, self.user, **(checked(checker, message) if checker else {}))


class LobbyConsumer(TopicConsumer):
    def topic_for(self, user: Any, **route: Any) -> str:
        return LOBBY_TOPIC


class ReplayConsumer(TopicConsumer):
    """It says only that a review is ready, which is no secret even of a private match."""

    def topic_for(self, user: Any, **route: Any) -> str:
        if route["match_id"] >= 10**18:
            raise NotFound(_("There is no such match."))
        return review.topic_of(route["match_id"])
