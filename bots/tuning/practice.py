"""Plays practice matches, noting each decision and how things then went."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from bots.tuning.networks import Array, Weights, new_policy, scores
from engine import Deal, Match, Rules, seen_by
from engine.finder.grid import BIT
from engine.match import shuffled
from engine.players import Greedy, Player, finish_turn
from engine.players.expert import Expert
from engine.players.expert.features import DEAL_SPREAD, Numbers, Outlook
from engine.players.memory import Memory
from engine.view import DRAW

HOUSE_RULES = [Rules()] * 9 + [Rules(distinct_suit_sets=True, all_wild_melds=True)]


class Decision(NamedTuple):
    state: int
    situation: Array
    options: Array
    chosen: int
    chance: float


@dataclass
class Notes:
    """`states` are whole positions, for the critic alone. A story is one team's states in a deal, and its reward."""

    states: list[Numbers] = field(default_factory=list)
    stories: list[tuple[list[int], float]] = field(default_factory=list)
    decisions: dict[str, list[Decision]] = field(default_factory=lambda: defaultdict(list))
    margins: list[int] = field(default_factory=list)


class Pupil(Expert):
    """Tries each choice in proportion to how good it thinks it."""

    def __init__(self, seed: int, policies: dict[str, Weights], notes: Notes) -> None:
        super().__init__(seed)
        self.policies, self.notes = policies, notes

    def pick(self, kind: str, situation: Numbers, options: list[Numbers]) -> int:
        if kind not in self.policies:
            self.policies[kind] = new_policy(
                kind, len(situation), len(options[0]), np.random.default_rng(len(kind))
            )
        shared, rows = np.array([situation], float), np.array(options, float)
        score = scores(self.policies[kind], shared, rows, 0)[0]
        weights = np.exp(score - score.max()).tolist()
        chosen = self.chance.choices(range(len(weights)), weights)[0]
        decision = Decision(len(self.notes.states) - 1, shared, rows, chosen, weights[chosen] / sum(weights))
        self.notes.decisions[kind].append(decision)
        return chosen


def _state(deal: Deal, against_greedy: bool) -> Numbers:
    outlook = Outlook(deal.view(deal.turn), Memory())
    fits = bool(deal.upcard and BIT[deal.upcard] & outlook.takes)
    numbers = [against_greedy, deal.phase == DRAW, fits, *outlook.table()[:21]]
    for seat in outlook.seats:
        numbers += outlook.hand(deal.hands[seat], deal.melds, deal.opened[seat])
    return numbers


def _reward(deal: Deal, team: int) -> float:
    """The deal's margin, and what it did to the chance of winning the match."""

    def win_chance(totals: tuple[int, int], deals_left: int) -> float:
        return NormalDist(0, DEAL_SPREAD * math.sqrt(deals_left + 0.3)).cdf(totals[1 - team] - totals[team])

    left = len(deal.rules.deals) - deal.number
    swing = win_chance(deal.totals_after, left) - win_chance(deal.totals, left + 1)
    return (deal.points[1 - team] - deal.points[team]) / 200 + 3 * swing


def practise(policies: dict[str, Weights], matches: int, chance: random.Random) -> Notes:
    """Every second match is against `greedy`, and the rest against itself."""
    notes = Notes()
    for number in range(matches):
        against_greedy = number % 2 == 0
        players: list[Player] = [
            Greedy() if against_greedy and seat % 2 else Pupil(chance.getrandbits(32), policies, notes)
            for seat in range(4)
        ]
        match = Match(chance.choice(HOUSE_RULES), chance.randrange(4))
        while not match.is_over:
            _practise_deal(match, players, chance, notes, against_greedy)
        if against_greedy:
            notes.margins.append(match.totals[1] - match.totals[0])
    return notes


def _practise_deal(
    match: Match, players: list[Player], chance: random.Random, notes: Notes, against_greedy: bool
) -> None:
    events = match.start_deal(shuffled(chance))
    states: list[list[int]] = [[], []]
    while not (deal := match.deal).end:
        for seat, player in enumerate(players):
            player.see(seen_by(seat, events))
        if isinstance(players[deal.turn], Pupil):
            states[deal.turn % 2].append(len(notes.states))
            notes.states.append(_state(deal, against_greedy))
        actions = finish_turn(players[deal.turn], deal.view(deal.turn))
        events = [event for action in actions for event in match.apply(action)]
    notes.stories += [(states[team], _reward(deal, team)) for team in (0, 1) if states[team]]
