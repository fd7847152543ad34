"""All of a web process's readers of one subject. After a change, they are brought up to date in one batch."""

import asyncio
import logging
import time
from typing import Any, Protocol

from django.utils import translation
from django.utils.translation import gettext as _

from core.live.hub import hub
from core.live.pool import in_pool
from core.live.sockets import why_try_later
from core.live.views import LiveView, Sight, Subject
from core.refusals import OUTAGES, TRY_LATER, Refusal

# Changes come in bursts. The first waits a moment for the rest, and each batch is followed by a pause.
GATHER_SECONDS = 0.1
SHORTEST_PAUSE = 0.4
LONGEST_PAUSE = 1
SERVER_FAULT = 1011

logger = logging.getLogger(__name__)
_audiences: dict[tuple[type[Subject], Any], "Audience"] = {}


class Follower(Protocol):
    """A socket that follows a live page."""

    view: LiveView[Any]
    language: str

    def update(self, sight: Sight) -> None:
        """Send whatever of `sight` the page lacks."""

    def hang_up(self, code: int, reason: str) -> None:
        """Close the socket."""


class Audience:
    """The followers of one subject, on whichever of its pages."""

    def __init__(self, subject_class: type[Subject], subject_id: Any) -> None:
        self._subject_class = subject_class
        self._subject_id = subject_id
        self._topic = subject_class.topic_of(subject_id)
        self._followers: set[Follower] = set()
        self._behind: set[Follower] = set()
        self._task: asyncio.Task[None] | None = None
        self._next_look: asyncio.TimerHandle | None = None
        hub().subscribe(self._topic, self._changed)

    @classmethod
    def of(cls, subject_class: type[Subject], subject_id: Any) -> "Audience":
        """The subject's audience, which lasts until its last follower leaves."""
        if (subject_class, subject_id) not in _audiences:
            _audiences[subject_class, subject_id] = cls(subject_class, subject_id)
        return _audiences[subject_class, subject_id]

    def join(self, follower: Follower) -> None:
        """Bring `follower` up to date, now and after each change."""
        self._followers.add(follower)
        self._behind.add(follower)
        self._wake()

    def leave(self, follower: Follower) -> None:
        """Forget `follower`."""
        self._followers.discard(follower)
        self._behind.discard(follower)
        if not self._followers:
            hub().unsubscribe(self._topic, self._changed)
            del _audiences[self._subject_class, self._subject_id]

    def _changed(self) -> None:
        self._behind |= self._followers
        self._wake()

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._behind:
            await asyncio.sleep(GATHER_SECONDS)
            batch = list(self._behind)
            self._behind.clear()
            began = time.monotonic()
            await self._serve(batch)
            # Pages that are slow to draw pause for longer, which leaves the process time for its tables.
            await asyncio.sleep(min(max(SHORTEST_PAUSE, 2 * (time.monotonic() - began)), LONGEST_PAUSE))
        if self._next_look:
            self._next_look.cancel()
        if self._subject_class.look_every and self._followers:
            self._next_look = asyncio.get_running_loop().call_later(
                self._subject_class.look_every, self._changed
            )

    async def _serve(self, batch: list[Follower]) -> None:
        try:
            outcomes = await in_pool(self._look, batch)
        except OUTAGES as error:
            for follower in batch:
                with translation.override(follower.language):
                    follower.hang_up(TRY_LATER, why_try_later(error))
            return
        for follower, outcome in outcomes.items():
            if isinstance(outcome, Sight):
                follower.update(outcome)
            else:
                follower.hang_up(*outcome)

    def _look(self, batch: list[Follower]) -> dict[Follower, Sight | tuple[int, str]]:
        outcomes = {}
        for language in {follower.language for follower in batch}:
            readers = [follower for follower in batch if follower.language == language]
            with translation.override(language):
                # One for each language, since a subject keeps what it has worked out, words and all.
                subject = self._subject_class(self._subject_id, [follower.view for follower in readers])
                for follower in readers:
                    outcomes[follower] = _outcome(follower, subject)
        return outcomes


def _outcome(follower: Follower, subject: Subject) -> Sight | tuple[int, str]:
    """What the follower should have, or else the code and reason to close with."""
    follower.view.subject = subject
    try:
        return follower.view.look(follower.language)
    except Refusal as refusal:
        return 4000 + refusal.status, refusal.message
    except OUTAGES:
        raise
    except Exception:
        # One page's fault must not stop the others.
        logger.exception("A live page could not be drawn")
        return SERVER_FAULT, _("Something went wrong")
    finally:
        # An idle socket should not keep a whole event in memory.
        del follower.view.subject
