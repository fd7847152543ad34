"""The sockets of tables, the lobby and replays."""

import json
import time
from typing import Any
from urllib.parse import parse_qs

from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException

from accounts.viewers import Viewer
from core import disk, languages
from core.api.errors import describe
from core.api.parser import parse_object
from core.api.serializers import checked
from core.live import TopicConsumer
from core.live.pool import in_pool
from core.live.sockets import QueuedConsumer, SignedOut
from core.refusals import NotFound, Refusal
from games import keys
from games.api.serializers import bodies
from games.services import chat, presence, review, tables
from games.tables import dropouts, feed, store
from games.tables.machine.play import AddToShuffle, Ready, Resume

MESSAGE_TYPES = ("move", "ready", "resume", "shuffle", "chat", "ping")
# Building a serializer costs more than the move that it checks, and this one keeps nothing between uses.
_move_checker = bodies.MoveSerializer()


class TableConsumer(QueuedConsumer):
    """A player's or a spectator's socket at one table."""

    listener: feed.Listener | None = None
    _watched: dropouts.PlayerSocket | None = None

    async def opened(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        # One visit to the pool for the check and the move saves an eighth of a move's cost.
        take_over_check = self.scope.get("take_over_check")
        self._is_signed_in = take_over_check() if take_over_check else None
        query = parse_qs(self.scope["query_string"].decode(errors="replace"))
        # A screen that others see asks to be a spectator, even if whoever is signed in there has a seat.
        is_spectator = query.get("as") == ["spectator"]
        await in_pool(self._admit, query.get("key", []), is_spectator)
        since = query.get("since", [""])[0]
        claimed = int(since) if since.isascii() and since.isdecimal() and len(since) < 10 else None
        user_id = None if is_spectator else self.user.pk
        self.listener = feed.Listener(
            self.post,
            user_id,
            claimed,
            self._in_browser,
            "pulse" in query,
            self._key,
            self._turn_away,
            self.language,
        )
        feed.listen(self.table_id, self.listener)
        if self._watched:
            dropouts.watch(self._watched)

    def closed(self) -> None:
        if self._watched:
            dropouts.stop_watching(self._watched)
        if self.listener:
            feed.stop_listening(self.table_id, self.listener)

    async def heard(self, text: str) -> None:
        assert self.listener
        seq = feed.seq_sent(self.table_id, self.listener)
        # The answer goes before the update that the message causes, which may be ready first.
        held: list[str] = []
        self.listener.post = held.append
        try:
            self.post(json.dumps({**await self._answer(text), "seq": seq}))
        finally:
            self.listener.post = self.post
            for update in held:
                self.post(update)

    def _turn_away(self) -> None:
        with languages.using(self.language):
            self.hang_up(4000 + NotFound.status, _("There is no such table, or it is private."))

    def _admit(self, offered: list[str], is_spectator: bool) -> None:
        table = tables.find_table(self.table_id, self.user, lambda key: keys.is_among(key, offered))
        self._key = table.key
        self._in_browser = b"authorization" not in dict(self.scope["headers"])
        if is_spectator:
            return
        presence.note_presence(table, self.user, self._in_browser)
        if table.tournament and self.user.pk and any(seat.user_id == self.user.pk for seat in table.seats):
            self._watched = dropouts.PlayerSocket((table.id, self.user.pk))

    async def _answer(self, text: str) -> dict[str, Any]:
        echo = None
        try:
            message = parse_object(text.encode())
            if isinstance(message.get("id"), str | int):
                echo = message["id"]
            # A page pings every few seconds, and learns nothing by it, so its sign-in is not checked for that.
            if message.get("type") == "ping" and self._in_browser:
                if self._watched:
                    self._watched.pinged_at = time.monotonic()
                return {"type": "pong", "id": echo}
            with disk.refusing_when_full():
                await in_pool(self._act, message)
        except (Refusal, APIException) as error:
            status, body = describe(error)
            return {**body, "type": "error", "status": status, "id": echo}
        return {"type": "pong" if message.get("type") == "ping" else "ack", "id": echo}

    def _act(self, message: dict[str, Any]) -> None:
        if self._is_signed_in and not self._is_signed_in():
            raise SignedOut
        match message.get("type", "move"):
            case "ping":
                pass
            case "move":
                tables.make_move(self.table_id, self.user, **_move_checker.run_validation(message))
            case "ready":
                store.run(self.table_id, Ready(self.user.pk))
            case "resume":
                store.run(self.table_id, Resume(self.user.pk))
            case "shuffle":
                store.run(
                    self.table_id, AddToShuffle(self.user.pk, **checked(bodies.ShuffleSerializer, message))
                )
            case "chat":
                chat.say(self.table_id, self.user, **checked(bodies.ChatSerializer, message))
            case _:
                raise Refusal(
                    _("A message's type is one of: %(types)s.") % {"types": ", ".join(MESSAGE_TYPES)}
                )


class LobbyConsumer(TopicConsumer):
    """Says when the lobby has changed."""

    def topic_for(self, user: Viewer, **route: Any) -> str:
        return store.LOBBY_TOPIC


class ReplayConsumer(TopicConsumer):
    """It says only that a review is ready, which is no secret even of a private match."""

    def topic_for(self, user: Viewer, **route: Any) -> str:
        if route["match_id"] >= 10**18:
            raise NotFound(_("There is no such match."))
        return review.topic_of(route["match_id"])
