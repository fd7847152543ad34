"""Uploads as `games.players` sees them: found by name, and played at a table's seat."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from django.utils.translation import gettext as _

from bots.ladder.history import keep_logs
from bots.models import BotLog, Version
from bots.runner import Limits
from bots.runner.faults import BotFault
from bots.runner.protocol import ProgramPlayer
from bots.services.availability import require_uploads
from bots.services.running import Deleted, unpacked
from bots.services.versions import find_version
from core.refusals import Refusal
from engine import Action, Event, Rules, View
from engine.seats import Forfeit
from games.players import QUOTED_LENGTH, NamedBot

DELETED = "The bot has been deleted."


class SandboxBackend:
    """The site's `UPLOADED_BOTS_BACKEND`: versions from the database, run in the sandbox."""

    def find(self, name: str, even_paused: bool) -> NamedBot:
        """The upload called `name` or `name@3`. Raises Refusal if it cannot play."""
        version = find_version(name)
        if version is None or version.bot.deleted or version.status != Version.Status.ACCEPTED:
            message = _("There is no bot called “%(name)s” that has passed its checking match.")
            raise Refusal(message % {"name": name[:QUOTED_LENGTH]}, code="unknown_bot")
        bot = version.bot
        if not bot.built_in:  # as in greedy@1
            require_uploads()
        if bot.paused and not even_paused:
            raise Refusal(_("The bot “%(name)s” is paused.") % {"name": bot.name}, code="bot_paused")
        return NamedBot(name=bot.name, ref=version.ref, uploaded=not bot.built_in, owner_id=bot.owner_id)

    def player(self, ref: str, pulse: Callable[[], None]) -> "UploadPlayer":
        """A player for the version that `ref` pins."""
        return UploadPlayer(ref, pulse)


class UploadPlayer:
    """A stored upload at one seat of a table, from `start` to `close`. Its author gets its log."""

    def __init__(self, ref: str, pulse: Callable[[], None]) -> None:
        self._ref = ref
        self._pulse = pulse
        self._cleanup = contextlib.ExitStack()
        self._program: ProgramPlayer | None = None
        self._fault = ""

    def start(self, seat: int, rules: Rules, seed: int) -> None:
        """Unpack its files, and start it in a sandbox."""
        version = find_version(self._ref)
        if version is None:
            raise Forfeit(DELETED)
        try:
            entrant = self._cleanup.enter_context(unpacked(version))
        except Deleted:
            raise Forfeit(DELETED) from None
        self._program = entrant.program(Limits(), self._pulse)
        self._cleanup.callback(self._keep_log, version, self._program, seat)
        self._cleanup.callback(self._program.close)
        with self._noting_faults():
            self._program.start(seat, rules, seed)

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Its reply, which is legal."""
        assert self._program, "start() comes first"
        with self._noting_faults():
            return self._program.act(view, events)

    def end(self, totals: Sequence[int], winner: int | None) -> None:
        """Tell it the result."""
        if self._program:
            self._program.end(totals, winner)

    def close(self) -> None:
        """End its process, keep its log, and remove its files."""
        self._cleanup.close()

    @contextlib.contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except BotFault as fault:
            self._fault = fault.report
            raise Forfeit(fault.summary) from None  # the evidence stays with its author

    def _keep_log(self, version: Version, program: ProgramPlayer, seat: int) -> None:
        text = program.take_log()
        text = text and f"Seat {seat}:\n{text}"
        keep_logs([BotLog(version=version, in_event=True, fault=self._fault, text=text)])
