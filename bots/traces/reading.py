"""One author's side of a stored match, decision by decision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from accounts.viewers import Viewer
from bots.models import BotLog, MatchTrace, Version
from bots.models.trace import SeatTrace
from engine import Action, Deal, Event, seen_by
from engine.records import replay
from games.models import Match
from games.tables.commentary import lines_for

Json = dict[str, Any]


@dataclass
class OwnSeat:
    """A seat that one of the author's bots held. `log` is what it wrote before its first decision."""

    seat: int
    version: Version
    seed: int
    log: str | None


@dataclass
class BotCall:
    """One `act` and its answer. `at` is the deal, a dot, and how many of its actions came before.

    `log` is None where what the bot wrote has not been kept.
    """

    at: str
    seat: int
    view: Json
    events: list[Event]
    time_left_ms: int
    log: str | None
    actions: list[Json] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


@dataclass
class OwnMatch:
    """All that only its author may see of a match. One that has no trace has only `fault` and `logs`."""

    match: Match
    logs: list[BotLog]
    seats: list[OwnSeat] = field(default_factory=list)
    decisions: list[BotCall] = field(default_factory=list)

    @property
    def fault(self) -> str:
        """The whole story of its bot's forfeit, if it made one."""
        return "".join(log.fault for log in self.logs)


def own_side_of(match: Match, user: Viewer) -> OwnMatch | None:
    """None if no bot of theirs played, or nothing is kept of it."""
    if not user.pk:
        return None
    own = {"match": match, "version__bot__owner": user.pk, "version__bot__deleted": False}
    logs = list(BotLog.objects.filter(**own).select_related("version__bot").order_by("pk"))
    traces = list(MatchTrace.objects.filter(**own).select_related("version__bot").order_by("pk"))
    record = match.record if traces else None
    found = OwnMatch(match, logs)
    if record is None:
        return found if logs else None
    calls = {}
    for trace in traces:
        for seat in trace.seats:
            opening, *written = _parts_of(seat, logs, trace.version)
            found.seats.append(OwnSeat(seat["seat"], trace.version, seat["seed"], opening))
            calls[seat["seat"]] = zip(seat["calls"], written, strict=True)
    found.seats.sort(key=lambda one: one.seat)
    follower = _CallFollower(calls, match.players)
    replay(record, follower.watch)
    found.decisions = follower.decisions
    return found


def _parts_of(seat: SeatTrace, logs: list[BotLog], version: Version) -> Iterator[str | None]:
    text = next((log.text for log in logs if log.version == version), None)
    start = seat["log_start"]
    for length in seat["log_lengths"]:
        if length == 0:
            yield ""
        elif length is None or text is None:
            yield None
        else:
            yield text[start : start + length]
            start += length


class _CallFollower:
    """Watches a replay, and makes each call to some seats again as the referee made it."""

    def __init__(self, calls: dict[int, Any], names: list[str]) -> None:
        self._calls = calls
        self._names = names
        self._events: list[Event] = []
        self._told = dict.fromkeys(calls, 0)
        self._played = 0
        self._owed = 0  # actions of the latest reply that are still to come
        self.decisions: list[BotCall] = []

    def watch(self, deal: Deal, action: Action | None, events: list[Event]) -> None:
        self._events += events
        self._played = self._played + 1 if action else 0
        if action and self._owed:
            self._owed -= 1
            self.decisions[-1].actions.append(action.to_json())
            self.decisions[-1].lines += lines_for(seen_by(None, events[:1]), self._names, deal.melds)
        if not deal.end and not self._owed and deal.turn in self._calls:
            self._ask(deal)

    def _ask(self, deal: Deal) -> None:
        seat = deal.turn
        call = next(self._calls[seat], None)
        if call is None:
            return
        (time_left_ms, self._owed), log = call
        news = seen_by(seat, self._events[self._told[seat] :])
        self._told[seat] = len(self._events)
        at = f"{deal.number}.{self._played}"
        self.decisions.append(BotCall(at, seat, deal.view(seat).to_json(), news, time_left_ms, log))
