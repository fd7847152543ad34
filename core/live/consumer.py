"""The sockets behind a page's `data-live-socket`."""

import asyncio
import json
import time
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, QueryDict
from django.urls import resolve
from django.utils.encoding import uri_to_iri
from django.utils.translation import gettext as _

from core import limits
from core.live.audience import Audience
from core.live.hub import hub
from core.live.pool import in_pool
from core.live.sockets import QueuedConsumer
from core.live.views import LiveView, Sight
from core.refusals import NotFound, Refusal, TooLarge

CHANGED = '{"type": "changed"}'
# Changes come in bursts, and each message makes its reader fetch again.
SHORTEST_GAP = 0.1


class TopicConsumer(QueuedConsumer):
    """Says only that a topic changed: for programs, and pages that few follow. Subclass it and give `topic_for`."""

    topic: str | None = None
    _waiting = False

    def topic_for(self, user: Any, **route: Any) -> str:
        """The topic that this socket follows. It may query, and raises NotFound if `user` may not see it."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Follow the topic."""
        self.topic = await in_pool(self._find_topic)
        hub().subscribe(self.topic, self._changed)

    def closed(self) -> None:
        """Stop following the topic."""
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


class PageConsumer(QueuedConsumer):
    """Sends a `LiveView`'s regions as they change.

    Its query gives the `page`, its `language`, the digests that it `has` (as `id:digest`), and `gzip` if it can unpack.
    """

    view: LiveView[Any]
    _audience: Audience | None = None
    _greeted = False

    async def opened(self) -> None:
        """Join the audience of the page's subject."""
        if len(self.scope["query_string"]) > limits.PAGE_ADDRESS_BYTES:
            raise TooLarge(_("The page's address is too long."))
        query = QueryDict(self.scope["query_string"])
        self.view = self._view_at(query.get("page", ""))
        self._unpacks = "gzip" in query
        self._has = dict(held.partition(":")[::2] for held in query.getlist("has"))
        subject_id = await in_pool(self.view.subject_id)
        self._audience = Audience.of(self.view.subject_class, subject_id)
        self._audience.join(self)

    def closed(self) -> None:
        """Leave the audience."""
        if self._audience is not None:
            self._audience.leave(self)

    def update(self, sight: Sight) -> None:
        """Send whatever of `sight` the page lacks."""
        for drawing in sight.drawings.values():
            if self._has.get(drawing.id) != drawing.digest:
                self.post(drawing.packed_message if self._unpacks else drawing.plain_message)
        if self._has.get(sight.name) != sight.fingerprint:
            self.post(CHANGED)
        self._has = sight.digests
        if not self._greeted:
            self._greeted = True
            self.post(json.dumps({"type": "current", "now": time.time()}))

    def _view_at(self, address: str) -> LiveView[Any]:
        if "\0" in address or "%00" in address:
            raise Refusal(_("An address may not hold a NUL character."))
        path, _mark, query = address.partition("?")
        try:
            match = resolve(uri_to_iri(path))
        except Http404:
            raise NotFound(_("There is no such page.")) from None
        view_class: type = getattr(match.func, "view_class", object)
        if not issubclass(view_class, LiveView):
            raise NotFound(_("That page is not live."))
        request = HttpRequest()
        request.user = self.user
        request.GET = QueryDict(query)
        view: LiveView[Any] = view_class(**match.func.view_initkwargs)  # type: ignore[attr-defined]
        view.setup(request, *match.args, **match.kwargs)
        return view
