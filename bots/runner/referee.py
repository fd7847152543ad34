"""Runs a match: deals, asks each seat in turn, and turns a bot's fault into a forfeit."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from engine import Event, Match, Rules, seen_by
from engine.match import FORFEIT, shuffled
from engine.seats import SEED_BITS

from .entrants import Entrant
from .faults import BotFault, Fault
from .limits import Limits
from .players import ForgetfulBuiltIn, TimedPlayer
from .trace import Trace

Json = dict[str, Any]
HELD_LOOK_SECONDS = 0.1


@dataclass(frozen=True)
class Played:
    """One match. Its lists are by seat. `sides` gives each seat's side of a series."""

    record: Json
    fault: Fault | None
    logs: list[str]
    seconds: list[float]
    decisions: list[int]
    sides: tuple[int, ...] = (0, 1, 0, 1)
    traces: Sequence[Trace] = (Trace(),) * 4

    @property
    def winner(self) -> int | None:
        """The team that won, if one did."""
        return self.record["winner"]

    @property
    def totals(self) -> list[int]:
        """Each team's penalty points."""
        return list(self.record["totals"])


class Referee:
    """Keeps the four seats' players from match to match, and closes them all when it is left.

    While `is_held()`, nobody is asked to move. Unless it `keeps_deals`, a record has only the players and result.
    """

    def __init__(
        self,
        entrants: Sequence[Entrant],
        limits: Limits,
        pulse: Callable[[], None] = lambda: None,
        is_held: Callable[[], bool] | None = None,
        keeps_deals: bool = True,
    ) -> None:
        self._names = [entrant.name for entrant in entrants]
        self._players = [entrant.player(limits, pulse) for entrant in entrants]
        self._pulse = pulse
        self._is_held = is_held
        self._keeps_deals = keeps_deals

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        try:
            if error in (None, GeneratorExit):
                for player in self._players:
                    player.finish()
        finally:
            for player in self._players:
                player.close()

    def play(
        self, rules: Json, chance: random.Random | None = None, turned: bool = False, tie_break: bool = False
    ) -> Played:
        """Play one match. `turned` moves everyone one seat on, to change sides. `chance` makes it repeatable."""
        order = [(seat + turned) % 4 for seat in range(4)]
        players = [self._players[index] for index in order]
        # Seeds are drawn apart from decks, so that they say nothing of them.
        seeds = [(chance or random.SystemRandom()).getrandbits(SEED_BITS) for _ in players]
        decks = random.Random(chance.randbytes(32)) if chance else random.SystemRandom()
        match = Match(Rules.from_json(rules), decks.randrange(4), tie_break)
        decisions = [0, 0, 0, 0]

        fault = _start(players, match.rules, seeds) or self._play_deals(match, players, decks, decisions)
        if fault:
            match.stop(FORFEIT, fault.seat, fault.summary)
            players[fault.seat].close()  # its next match gets a new process
        for player in players:
            player.end(match.totals, match.winner)
        traces = [player.take_trace() for player in players]
        names = [self._names[index] for index in order]
        result = {"players": names, "totals": list(match.totals), "winner": match.winner}
        return Played(
            record=match.record(names) if self._keeps_deals else result,
            fault=fault,
            logs=[trace.log for trace in traces],
            seconds=[player.seconds for player in players],
            decisions=decisions,
            sides=tuple(index % 2 for index in order),
            traces=traces,
        )

    def _play_deals(
        self, match: Match, players: list[TimedPlayer], decks: random.Random, decisions: list[int]
    ) -> Fault | None:
        events: list[Event] = []
        told = [0, 0, 0, 0]  # how many of the events each seat has been given
        forgetful = [isinstance(player, ForgetfulBuiltIn) for player in players]
        if all(forgetful) and not self._is_held:
            self._play_deals_unwatched(match, players, decks, decisions)
            return None
        while not match.is_over:
            events += match.start_deal(shuffled(decks))
            deal = match.deal
            while not deal.end:
                while self._is_held and self._is_held():
                    self._stand_by()
                seat = deal.turn
                decisions[seat] += 1
                news: list[Event] = []
                if not forgetful[seat]:
                    news = seen_by(seat, events[told[seat] :])
                    told[seat] = len(events)
                try:
                    actions = players[seat].act(deal.view(seat), news)
                except BotFault as error:
                    return error.at(seat)
                for action in actions:
                    events += match.apply(action)
                deal = match.deal
            self._pulse()
        return None

    def _play_deals_unwatched(
        self, match: Match, players: list[TimedPlayer], decks: random.Random, decisions: list[int]
    ) -> None:
        """A quicker loop, for when no seat wants events, can forfeit or must wait."""
        no_events: list[Event] = []
        while not match.is_over:
            match.start_deal(shuffled(decks))
            while not (deal := match.deal).end:
                seat = deal.turn
                decisions[seat] += 1
                for action in players[seat].act(deal.view(seat), no_events):
                    match.apply(action)
            self._pulse()

    def _stand_by(self) -> None:
        self._pulse()
        for player in self._players:
            player.watch()
        time.sleep(HELD_LOOK_SECONDS)


def _start(players: list[TimedPlayer], rules: Rules, seeds: list[int]) -> Fault | None:
    for player in players:
        player.prepare()
    for seat, player in enumerate(players):
        try:
            player.start(seat, rules, seeds[seat])
        except BotFault as error:
            return error.at(seat)
    return None
