"""Runs a match: deals, asks each seat in turn, and turns a bot's fault into a forfeit."""

import random
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from engine import Action, Event, Match, Rules, View, seen_by
from engine.match import FORFEIT, shuffled
from engine.players import BUILT_IN, finish_turn

from .entrants import BuiltIn, Entrant
from .faults import BotFault, Fault
from .limits import Limits
from .protocol import Bot

SEED_BITS = 31
Json = dict[str, Any]


@dataclass(frozen=True)
class Played:
    """`logs`, `seconds` and `decisions` are by seat. `sides` gives each seat's side of a series."""

    record: Json
    fault: Fault | None
    logs: list[str]
    seconds: list[float]
    decisions: list[int]
    sides: tuple[int, ...] = (0, 1, 0, 1)

    @property
    def winner(self) -> int | None:
        return self.record["winner"]

    @property
    def totals(self) -> list[int]:
        return list(self.record["totals"])


class _InProcess:
    """A built-in player, in the place of a bot's process."""

    def __init__(self, name: str) -> None:
        self._class, self.seconds = BUILT_IN[name], 0.0

    def start(self, seat: int, rules: Json, seed: int) -> None:
        self.player = self._class(seed)

    def act(self, view: View, events: list[Event]) -> list[Action]:
        began = time.thread_time()
        self.player.see(events)
        actions = finish_turn(self.player, view)
        self.seconds += time.thread_time() - began
        return actions


class Referee:
    """Keeps the four seats' processes from match to match, and ends them all when it is left."""

    def __init__(
        self, entrants: Sequence[Entrant], limits: Limits, pulse: Callable[[], None] = lambda: None
    ) -> None:
        self._names, self._pulse = [entrant.name for entrant in entrants], pulse
        self._players = [
            _InProcess(entrant.name)
            if isinstance(entrant, BuiltIn)
            else Bot(entrant.launch(limits), limits, pulse)
            for entrant in entrants
        ]
        self._bots = [player for player in self._players if isinstance(player, Bot)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        try:
            for bot in self._bots if error in (None, GeneratorExit) else ():
                bot.finish()
        finally:
            for bot in self._bots:
                bot.kill()

    def play(
        self, rules: Json, chance: random.Random | None = None, turned: bool = False, tie_break: bool = False
    ) -> Played:
        """`turned` moves everyone one seat on, so that the sides change. `chance` is for repeatable decks."""
        order = [(seat + turned) % 4 for seat in range(4)]
        players = [self._players[index] for index in order]
        # Seeds are drawn apart from decks, so that they say nothing of them.
        seeds = [chance.getrandbits(SEED_BITS) if chance else secrets.randbits(SEED_BITS) for _ in players]
        decks = random.Random(chance.randbytes(32)) if chance else random.SystemRandom()
        match = Match(Rules.from_json(rules), decks.randrange(4), tie_break)
        decisions, fault, seat = [0] * 4, None, 0
        unseen: list[list[Event]] = [[], [], [], []]
        for player in players:
            player.seconds = 0.0
        for bot in self._bots:
            bot.boot()
        try:
            for seat, player in enumerate(players):
                player.start(seat, match.rules.to_json(), seeds[seat])
            while not match.is_over:
                events = match.start_deal(shuffled(decks))
                while True:
                    for waiting in unseen:
                        waiting += events
                    if match.deal.end:
                        break
                    seat = match.deal.turn
                    decisions[seat] += 1
                    news, unseen[seat] = seen_by(seat, unseen[seat]), []
                    events = _move(match, players[seat], news)
                self._pulse()
        except BotFault as error:
            fault = error.at(seat)
            match.stop(FORFEIT, seat, fault.summary)
        return self._conclude(match, order, fault, decisions)

    def _conclude(self, match: Match, order: list[int], fault: Fault | None, decisions: list[int]) -> Played:
        logs, seconds = [], []
        for seat, index in enumerate(order):
            player = self._players[index]
            seconds.append(player.seconds)
            if isinstance(player, _InProcess):
                logs.append("")
                continue
            if fault and seat == fault.seat:
                player.kill()
            else:
                player.end(list(match.totals), match.winner)
            logs.append(player.take_log())
        record = match.record([self._names[index] for index in order])
        return Played(record, fault, logs, seconds, decisions, tuple(index % 2 for index in order))


def _move(match: Match, player: Bot | _InProcess, news: list[Event]) -> list[Event]:
    view = match.deal.view(match.deal.turn)
    return [event for action in player.act(view, news) for event in match.apply(action)]
