"""Uploads as `games.players` sees them: found by name, and played at a table's seat."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bots.models import Version
from bots.runner import Limits
from bots.runner.faults import BotFault
from bots.runner.protocol import ProgramPlayer
from bots.services.availability import require_runnable
from bots.services.running import Deleted, unpacked_upload
from bots.services.versions import find_version
from core.refusals import Refusal
from core.text import spellings
from engine import Action, Event, Rules, View
from engine.players import BUILT_IN
from engine.seats import Forfeit
from games.players import QUOTED_LENGTH, NamedBot

DELETED = gettext_noop("The bot has been deleted.")


class SandboxBackend:
    """The site's `UPLOADED_BOTS_BACKEND`: versions from the database, run in the sandbox."""

    def find(self, name: str, even_paused: bool) -> NamedBot:
        """The upload called `name` or `name@3`. Raises Refusal if it cannot play."""
        versions = [find_version(spelling) for spelling in spellings(name)]
        version = next(
            (one for one in versions if one and not (one.bot.deleted or one.bot.is_unlisted)), None
        )
        if version is None or version.status != Version.Status.ACCEPTED:
            message = _(
                "There is no bot called “%(name)s” that has passed its checking match. The built-in bots are: %(known)s."
            )
            raise Refusal(
                message % {"name": name[:QUOTED_LENGTH], "known": ", ".join(BUILT_IN)}, code="unknown_bot"
            )
        bot = version.bot
        if not bot.built_in:  # as in greedy@1
            require_runnable(version)
        if bot.barred_because:
            message = _("The bot “%(name)s” cannot play. %(reason)s")
            raise Refusal(message % {"name": bot.name, "reason": bot.barred_because}, code="bot_paused")
        if bot.paused and not even_paused:
            raise Refusal(_("The bot “%(name)s” is paused.") % {"name": bot.name}, code="bot_paused")
        return NamedBot(
            name=bot.name,
            ref=version.ref,
            uploaded=not bot.built_in,
            owner_id=bot.owner_id,
            open_to_play=bot.open_to_play,
        )

    def player(self, ref: str, pulse: Callable[[], None]) -> "UploadPlayer":
        """A player for the version that `ref` pins."""
        return UploadPlayer(ref, pulse)


class UploadPlayer:
    """A stored upload at one seat of a table: one sandbox, from `start` to `close`.

    Set `bank` before `start` to carry on a match that an earlier process began. `log` and `fault` are for its
    author alone, and are whole once it has been closed.
    """

    def __init__(self, ref: str, pulse: Callable[[], None]) -> None:
        self._ref = ref
        self._pulse = pulse
        self._files = contextlib.ExitStack()
        self._folder: Path | None = None
        self._program: ProgramPlayer | None = None
        self._heard_end = False
        self.version: Version | None = None
        self.bank = Limits.bank_seconds
        self.log = ""
        self.fault = ""

    def start(self, seat: int, rules: Rules, seed: int) -> None:
        """Unpack its files, and start it in a sandbox."""
        self.version = find_version(self._ref)
        if self.version is None:
            raise Forfeit(DELETED)
        try:
            entrant = self._files.enter_context(unpacked_upload(self.version))
        except Deleted:
            raise Forfeit(DELETED) from None
        self._folder = entrant.folder
        self._program = entrant.program(Limits(), self._pulse)
        with self._noting_faults():
            self._program.start(seat, rules, seed)
        self._program.bank = self.bank

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Its reply, which is legal."""
        assert self._program, "start() comes first"
        with self._noting_faults():
            actions = self._program.act(view, events)
        self.bank = self._program.bank
        return actions

    def watch(self) -> None:
        """Call this now and then between its turns."""
        if self._program and self._folder:
            self._program.watch()
            os.utime(self._folder)  # or a worker that starts would take it for abandoned

    def end(self, totals: Sequence[int], winner: int | None) -> None:
        """Tell it the result, unless it has forfeited."""
        if self._program:
            self._program.end(totals, winner)
            self._heard_end = True

    def close(self) -> None:
        """End its process, and remove its files."""
        program = self._program
        self._program = None
        with self._files:
            if program is None:
                return
            with contextlib.closing(program):
                if self._heard_end:
                    program.let_leave()  # what it says of the result belongs in its log
            self.log = program.take_log()

    @contextlib.contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except BotFault as fault:
            self.fault = fault.report
            self.close()
            raise Forfeit(fault.summary) from None  # the evidence stays with its author
