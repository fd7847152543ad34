"""A ladder of bots with known strengths, under the real matchmaking and a choice of rating method."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

from openskill.models import PlackettLuce

from bots.ladder import bradley_terry
from bots.ladder.bradley_terry import ANCHOR_RATING, POINTS_PER_LOGIT, Z_95, Estimate
from bots.ladder.opponents import REFEREE_SECONDS, Contender, next_series

GREEDY, TWINS = 0, (3, 4)


@dataclass(frozen=True)
class Player:
    owner: int | None
    strength: float
    cost: float


class BradleyTerry:
    def __init__(self):
        self.wins = Counter()

    def add(self, winner, loser):
        self.wins[winner, loser] += 1

    def estimates(self):
        return bradley_terry.fit(self.wins, GREEDY)


class OpenSkill:
    """Put on the same scale. Its interval is given the anchor's doubt too, which can only help it."""

    def __init__(self, **options):
        self.model = PlackettLuce(**options)
        self.skills = defaultdict(self.model.rating)

    def add(self, winner, loser):
        [[self.skills[winner]], [self.skills[loser]]] = self.model.rate(
            [[self.skills[winner]], [self.skills[loser]]]
        )

    def estimates(self):
        anchor = self.skills[GREEDY]
        scale = POINTS_PER_LOGIT / (2 * self.model.beta**2 + 2 * anchor.sigma**2) ** 0.5
        return {
            bot: Estimate(
                ANCHOR_RATING + scale * (skill.mu - anchor.mu),
                0 if bot == GREEDY else Z_95 * scale * (skill.sigma**2 + anchor.sigma**2) ** 0.5,
            )
            for bot, skill in self.skills.items()
        }


def normal_margins(strength, against):
    """Wins decided by a normal margin of points, as in Push, and not by the curve that is fitted."""
    return NormalDist().cdf((strength - against) / POINTS_PER_LOGIT * 0.6267)


def field(rng, uploads):
    """The three built-in bots, the same code uploaded twice, and other uploads."""
    players = [Player(None, 1500, 0.01), Player(None, 900, 0.01), Player(None, 1650, 2.0)]
    twin = rng.gauss(1520, 150)
    players += [Player(1, twin, 0.02), Player(1, twin, 0.02)]
    for owner in range(2, uploads):
        players.append(Player(owner, rng.gauss(1520, 150), rng.choice([0.02, 0.02, 0.1, 0.5])))
    return players


def run(players, method, rng, chance=bradley_terry.win_chance):
    """Bots arrive one by one; play on until the ladder is quiet. Gives estimates, matches and seconds."""
    met = defaultdict(Counter)
    used = Counter()
    estimates = {GREEDY: Estimate(ANCHOR_RATING, 0)}
    present = 3
    while True:
        contenders = [
            Contender(
                bot,
                player.owner,
                estimates.get(bot, Estimate()).rating,
                estimates.get(bot, Estimate()).margin,
                met[bot].total(),
                player.cost,
            )
            for bot, player in enumerate(players[:present])
        ]
        pairing = next_series(contenders, [], used, met.__getitem__)
        if present < len(players) and (pairing is None or rng.random() < 0.15):
            present += 1
            continue
        if pairing is None:
            return estimates, {bot: met[bot].total() for bot in range(len(players))}, used
        a, b = pairing.bot, pairing.opponent
        for _ in range(pairing.matches):
            method.add(
                *((a, b) if rng.random() < chance(players[a].strength, players[b].strength) else (b, a))
            )
        met[a][b] += pairing.matches
        met[b][a] += pairing.matches
        used[players[a].owner] += pairing.matches * (REFEREE_SECONDS + players[a].cost + players[b].cost)
        estimates = method.estimates()


def study(make_method, ladders, uploads, seed, chance=bradley_terry.win_chance):
    """How often the order, the intervals and the twins come out right, over many ladders."""
    seen = defaultdict(list)
    for number in range(ladders):
        rng = random.Random(f"{seed}:{number}")
        players = field(rng, uploads)
        found, matches, _ = run(players, make_method(), rng, chance)
        bots = range(3, len(players))
        for bot in bots:
            error = abs(found[bot].rating - players[bot].strength)
            seen["covered"].append(error <= found[bot].margin)
            seen["error"].append(error)
            seen["margin"].append(found[bot].margin)
            seen["matches"].append(matches[bot])
        for a, b in combinations(bots, 2):
            gap = players[a].strength - players[b].strength
            if abs(gap) >= 50:
                seen["ordered"].append(gap * (found[a].rating - found[b].rating) > 0)
        one, other = (found[twin] for twin in TWINS)
        seen["twins"].append(abs(one.rating - other.rating) <= one.margin + other.margin)
    return {name: sum(values) / len(values) for name, values in seen.items()}
