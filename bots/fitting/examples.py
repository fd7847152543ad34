"""Turns records into arrays of described positions, with how each deal ended."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bots.tuning.networks import Array
from engine.actions import Action, Push, TablePlay
from engine.deal import Deal
from engine.evaluation.describing import OpenHands, public_numbers
from engine.evaluation.luck import before_last_card
from engine.events import Event
from engine.match import Json
from engine.records import replay

# One push in so many is described with its face-down card known. Luck asks about the others.
SHOWN_EVERY = 5


@dataclass
class Examples:
    """Positions in the order of play, a row each. Everything is from the side of the team whose turn it is."""

    open_hands: Array  # before and after each draw
    experts: Array  # whether the expert plays for this team, and for the other
    teams: Array
    to_go: Array  # how many rows of its deal follow
    margins: Array  # with which its deal ended
    public: Array  # before every action
    public_rows: Array  # for each of those, the latest row of `open_hands`
    deals: list[tuple[int, int]]  # each deal's contract and margin


class _Collector:
    def __init__(self) -> None:
        self.open_hands = array("B")
        self.public = array("B")
        self.public_rows: list[int] = []
        self.facts: list[tuple[int, int, int, int, int]] = []
        self.deals: list[tuple[int, int]] = []
        self.experts = [False, False]
        self._teams: list[int] = []

    def watch(self, deal: Deal, action: Action | None, events: list[Event]) -> None:
        if deal.end:
            self._end(deal)
            return
        if not isinstance(action, TablePlay):
            owed = isinstance(action, Push) and len(self.public_rows) % SHOWN_EVERY > 0
            position = before_last_card(deal, (deal.turn + 1) % 4) if owed else deal
            self.open_hands.extend(OpenHands(position, owed).numbers())
            self._teams.append(deal.turn % 2)
        self.public.extend(public_numbers(deal.view(None)))
        self.public_rows.append(len(self.facts) + len(self._teams) - 1)

    def _end(self, deal: Deal) -> None:
        margin = deal.points[1] - deal.points[0]
        self.deals.append((deal.rules.contract_of(deal.number), margin))
        for row, team in enumerate(self._teams, 1):
            own = -margin if team else margin
            self.facts.append((self.experts[team], self.experts[1 - team], team, len(self._teams) - row, own))
        self._teams = []


def examples_from(records: Iterable[Json]) -> Examples:
    """Every position of these finished matches."""
    found = _Collector()
    for record in records:
        found.experts = [name == "expert" for name in record["players"][:2]]
        replay(record, found.watch)
    facts = np.array(found.facts)
    return Examples(
        open_hands=np.array(found.open_hands).reshape(len(facts), -1),
        experts=facts[:, :2],
        teams=facts[:, 2],
        to_go=facts[:, 3],
        margins=facts[:, 4],
        public=np.array(found.public).reshape(len(found.public_rows), -1),
        public_rows=np.array(found.public_rows),
        deals=found.deals,
    )
