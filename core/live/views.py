"""A page that keeps itself current, for a cost that hardly grows with the number of its readers.

A `Subject` loads what some pages show, for many readers at once. A `LiveView` says which regions one reader gets.
Opening the page runs them for one reader. After each change they run once for all who hold the page's socket.
"""

import copy
import json
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views import View

from core.live.regions import Drawing, Region, digest_of
from core.live.topics import last_change


class Subject:
    """What the pages of one topic are about, at one moment. Give it a `cached_property` for each query."""

    # For a subject that changes too often to publish: the seconds between looks at it, while it has readers.
    look_every: float | None = None

    def __init__(self, id: Any, readers: "list[LiveView[Any]]") -> None:
        self.id = id
        self.readers = readers
        self.topic = self.topic_of(id)
        # Read before all else, so that no drawing is older than the change it is kept under.
        self.changed_at = last_change(self.topic)
        self.drawings: dict[str, Drawing] = {}

    @classmethod
    def topic_of(cls, id: Any) -> str:
        """The topic that is published when this subject changes."""
        raise NotImplementedError

    @property
    def zone(self) -> tzinfo | None:
        """The time zone of its shared regions, if not the site's."""
        return None

    @cached_property
    def user_ids(self) -> set[int]:
        """The accounts among the readers, so that one query finds what is personal to them all."""
        return {reader.request.user.pk for reader in self.readers if reader.request.user.pk}


@dataclass
class Sight:
    """All that one reader should now have: drawings by their templates, and the digest of the rest."""

    drawings: dict[str, Drawing]
    name: str
    fingerprint: str

    @property
    def digests(self) -> dict[str, str]:
        """What a page that shows this has, as it tells its socket."""
        regions = {drawing.id: drawing.digest for drawing in self.drawings.values()}
        return {**regions, self.name: self.fingerprint}


S = TypeVar("S", bound=Subject)


class LiveView(View, Generic[S]):
    """One reader of a live page. Its template uses `{% live_socket %}` and `{% region %}`.

    `check`, `regions` and `fingerprint` run for each reader at each change, so they leave all queries to the subject.
    They may use the request's `user` and `GET`, and the route.
    """

    template_name: str
    subject_class: type[S]
    subject: S

    def subject_id(self) -> Any:
        """Which subject the route names, where there are several. It may query."""
        return None

    def check(self) -> None:
        """Raise a Refusal if this reader may not see the page, or may no longer."""

    def regions(self) -> list[Region]:
        """What is sent to this reader's page whenever it differs."""
        return []

    def fingerprint(self) -> object:
        """Plain values that the page's other `data-live` elements depend on. If they change, it fetches itself."""
        return None

    def get_context_data(self) -> dict[str, Any]:
        """What the template needs outside its regions."""
        return {}

    def look(self, language: str) -> Sight:
        """What this reader should have, as of `self.subject`."""
        self.check()
        drawings = {region.template: region.draw(self.subject, language) for region in self.regions()}
        return Sight(drawings, type(self).__name__, digest_of(repr(self.fingerprint())))

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Load the subject for this one reader, and refuse them if need be."""
        self.subject = self.subject_class(self.subject_id(), [self])
        self.check()
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        """The whole page."""
        return self.show()

    def show(self, **context: Any) -> HttpResponse:
        """The whole page, with more for its template, such as a form that was refused."""
        live = self._live(self.request.get_full_path())
        return render(self.request, self.template_name, {**self.get_context_data(), **context, "live": live})

    @classmethod
    def as_part(cls, request: HttpRequest, path: str, query: str = "", **route: Any) -> str:
        """Its template's HTML, for a part of another page that has a socket of its own. `path` is its own address."""
        own = copy.copy(request)
        own.GET = QueryDict(query)
        view = cls()
        view.setup(own, **route)
        view.subject = cls.subject_class(view.subject_id(), [view])
        live = view._live(f"{path}?{query}")
        return render_to_string(view.template_name, {**view.get_context_data(), "live": live}, request)

    def _live(self, address: str) -> dict[str, Any]:
        language = get_language() or settings.LANGUAGE_CODE
        sight = self.look(language)
        return {
            "drawings": sight.drawings,
            "socket": "/ws/pages/?" + urlencode({"page": address, "language": language}),
            "has": json.dumps(sight.digests),
        }
