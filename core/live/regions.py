"""The parts of a live page, and how each is drawn no more often than it must be.

A region's template has one root element, with an `id` and `data-live`. It is drawn for nobody in particular: it has
no user, session or query, so it can show only what its context was given.
"""

import base64
import functools
import gzip
import hashlib
import json
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone

from core import limits

if TYPE_CHECKING:
    from core.live.views import Subject

# What `{% csrf_token %}` gives in a region, until each reader's own token takes its place.
BLANK_TOKEN = "blank"
# How long a drawing outlives a change that nobody publishes, such as a new name for a club.
KEEP_SECONDS = 10
WORTH_PACKING = 2000

_ROOT_ID = re.compile(r'<\w+[^>]*?\sid="([\w-]+)"')
_INDENT = re.compile(r"\n\s+")
_being_drawn: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_claiming = threading.Lock()


def digest_of(text: str) -> str:
    """A short name for `text`, by which a page says what it has."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


@dataclass
class Drawing:
    """A region's HTML, and the messages that carry it to any number of sockets."""

    id: str
    html: str
    digest: str

    @functools.cached_property
    def plain_message(self) -> str:
        """For a browser that cannot unpack gzip."""
        return self._message(html=self.html)

    @functools.cached_property
    def packed_message(self) -> str:
        """Compressed once for all readers, where the socket's own compression would work once for each."""
        if len(self.html) < WORTH_PACKING:
            return self.plain_message
        return self._message(gzip=base64.b64encode(gzip.compress(self.html.encode(), 6)).decode())

    def _message(self, **content: str) -> str:
        heading = {"type": "region", "id": self.id, "digest": self.digest}
        message = json.dumps({**heading, **content}, ensure_ascii=False)
        # Given no content, the page fetches itself.
        return message if len(message.encode()) <= limits.REGION_BYTES else json.dumps(heading)


def _render(template: str, context: dict[str, Any]) -> Drawing:
    html = render_to_string(template, {**context, "csrf_token": BLANK_TOKEN}, HttpRequest()).strip()
    if "<pre" not in html and "<textarea" not in html:
        html = _INDENT.sub("\n", html)
    root = _ROOT_ID.match(html)
    if root is None:
        raise ImproperlyConfigured(f"{template} must begin with an element that has an id.")
    return Drawing(root[1], html, digest_of(html))


class Shared:
    """A region that is drawn once for each change, language and `variant`, however many read it.

    `context(subject, **variant)` gives what its template needs. It is never told who is reading.
    """

    def __init__(
        self, template: str, context: Callable[..., dict[str, Any]], **variant: int | str | None
    ) -> None:
        self.template = template
        self._context = context
        self._variant = variant

    def draw(self, subject: "Subject", language: str) -> Drawing:
        """The drawing as of the subject's last change, from the cache if it is there."""
        key = repr((subject.topic, self.template, language, self._variant))
        if key not in subject.drawings:
            subject.drawings[key] = self._cached(subject, f"region.{digest_of(key)}")
        return subject.drawings[key]

    def _cached(self, subject: "Subject", key: str) -> Drawing:
        if subject.changed_at is None:
            return self._fresh(subject)
        with _claiming:
            turn = _being_drawn.setdefault(key, threading.Lock())
        # When a hall opens the page all at once, one request draws and the rest wait for it.
        with turn:
            drawing: Drawing
            changed_at, drawing = cache.get(key, (None, None))
            if changed_at != subject.changed_at:
                drawing = self._fresh(subject)
                cache.set(key, (subject.changed_at, drawing), KEEP_SECONDS)
        return drawing

    def _fresh(self, subject: "Subject") -> Drawing:
        with timezone.override(subject.zone):
            return _render(self.template, {**self._variant, **self._context(subject, **self._variant)})


class Personal:
    """A small region for one reader, drawn again only when its context differs.

    The context must be what JSON can hold. A model would not do, since it equals its own past.
    """

    def __init__(self, template: str, **context: Any) -> None:
        self.template = template
        self._context = context

    def draw(self, subject: "Subject", language: str) -> Drawing:
        """The drawing of this context."""
        return _render_plain(self.template, json.dumps(self._context), language)


@functools.lru_cache(maxsize=2000)
def _render_plain(template: str, context: str, language: str) -> Drawing:
    return _render(template, json.loads(context))


Region = Shared | Personal
