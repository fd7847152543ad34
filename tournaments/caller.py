"""Sends each signed-in page its reader's calls. A web process reads them once for a change, however many listen."""

import asyncio
import contextlib
import json

from django.utils.translation import gettext as _

from core import languages
from core.background import runs_in_web
from core.live.hub import hub
from core.live.pool import in_pool, outlasting_outages
from core.live.sockets import QueuedConsumer
from core.refusals import Forbidden
from games.tables.store import CALLS_TOPIC
from tournaments.services import calls
from tournaments.services.calls import Call

# A round's tables open in a burst, and a hall's pages too.
GATHER_SECONDS = 0.1
PAUSE_SECONDS = 0.5

_listeners: set["CallsConsumer"] = set()
_woken: asyncio.Event | None = None


class CallsConsumer(QueuedConsumer):
    """Says all of this account's calls, at first and whenever they change."""

    _sent: list[Call] | None = None

    async def opened(self) -> None:
        """Join the listeners."""
        if not self.user.is_authenticated:
            raise Forbidden(_("Sign in first."))
        _listeners.add(self)
        if _woken:
            _woken.set()

    def closed(self) -> None:
        """Leave them."""
        _listeners.discard(self)

    def update(self, own: list[Call]) -> None:
        """Send these calls, unless the page has them."""
        if own != self._sent:
            self._sent = own
            with languages.using(self.language):
                self.post(json.dumps({"type": "calls", "calls": calls.worded(own)}))


def _read(listening: set[int]) -> dict[int, list[Call]]:
    by_user = calls.calls_by_user()
    awaited = {user for user in listening & by_user.keys() if calls.is_awaited(by_user[user])}
    if awaited:
        calls.note_on_the_site(awaited)
    return by_user


async def call_listeners() -> None:
    """Brings every listener up to date, and notes that those who are awaited are on the site."""
    listeners = list(_listeners)
    if not listeners:
        return
    by_user = await in_pool(_read, {listener.user.pk for listener in listeners})
    for listener in listeners:
        listener.update(by_user.get(listener.user.pk, []))


@runs_in_web
async def keep_calling() -> None:
    """Looks after each change, and now and then besides, to note who is still on the site."""
    global _woken
    woken = _woken = asyncio.Event()
    hub().subscribe(CALLS_TOPIC, woken.set)
    try:
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), calls.NOTE_EVERY.total_seconds())
            await asyncio.sleep(GATHER_SECONDS)
            woken.clear()
            with outlasting_outages():
                await call_listeners()
            await asyncio.sleep(PAUSE_SECONDS)
    finally:
        hub().unsubscribe(CALLS_TOPIC, woken.set)
