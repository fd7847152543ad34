"""The socket behind a page's `data-live-socket`: it speaks whenever the page's topic changes."""

import asyncio
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404

from core.live.hub import hub
from core.live.pool import in_pool
from core.live.sockets import QueuedConsumer
from core.refusals import NotFound

CHANGED = '{"type": "changed"}'
# Changes come in bursts, and each message makes the page fetch itself again.
SHORTEST_GAP = 0.1


class TopicConsumer(QueuedConsumer):
    """Subclass it and give `topic_for`."""

    topic: str | None = None
    _waiting = False

    def topic_for(self, user: Any, **route: Any) -> str:
        """The topic that this socket follows. It may query, and raises NotFound if `user` may not see it."""
        raise NotImplementedError

    async def opened(self) -> None:
        self.topic = await in_pool(self._find_topic)
        hub().subscribe(self.topic, self._changed)

    def closed(self) -> None:
        if self.topic is not None:
            hub().unsubscribe(self.topic, self._changed)

    def _find_topic(self) -> str:
        try:
            return self.topic_for(self.user, **self.scope["url_route"]["kwargs"])
        except (Http404, PermissionDenied) as error:
            raise NotFound(str(error)) from None

    def _changed(self) -> None:
        if not self._waiting:
            self._waiting = True
            asyncio.get_running_loop().call_later(SHORTEST_GAP, self._speak)

    def _speak(self) -> None:
        self._waiting = False
        self.post(CHANGED)
