"""A ladder of bots with known strengths, under the real matchmaking and a choice of rating method."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

from bots.ladder import fitting
from bots.ladder.bradley_terry import ANCHOR_RATING, POINTS_PER_LOGIT, Estimate, win_chance
from bots.ladder.opponents import REFEREE_SECONDS, Contender, next_series

GREEDY, TWINS, FAVOURITE = 0, (3, 4), 3
UNKNOWN = Estimate()
# To save time, ratings are fitted only when some bot's matches have grown by this much, and before a rest.
REFIT_GROWTH = 1.25


@dataclass(frozen=True)
class Player:
    owner: int | None
    strength: float
    cost: float
    throws: float = 0  # the share of its matches against FAVOURITE that it loses on purpose


# greedy, random and expert
LANDMARKS = [Player(None, 1500, 0.01), Player(None, 900, 0.01), Player(None, 1765, 0.2)]


class Today:
    """The ladder's own fit and matchmaking."""

    def __init__(self):
        self.wins = Counter()

    def add(self, winner, loser):
        self.wins[winner, loser] += 1

    def estimates(self, authors):
        return fitting.fit(self.wins, GREEDY, authors)

    def next_series(self, contenders, used, met):
        return next_series(contenders, [], used, met) or next_series(contenders, [], used, met, spare=True)


def normal_margins(strength, against):
    """Wins decided by a normal margin of points, as in Push, and not by the curve that is fitted."""
    return NormalDist().cdf((strength - against) / POINTS_PER_LOGIT * 0.6267)


def honest(rng, owners):
    return [Player(owner, rng.gauss(1520, 150), rng.choice([0.02, 0.02, 0.1, 0.5])) for owner in owners]


def with_twins(rng, uploads):
    """The same code uploaded twice, and other authors' uploads."""
    return [*LANDMARKS, *[Player(1, rng.gauss(1520, 150), 0.02)] * 2, *honest(rng, range(2, uploads))]


def with_copies(rng, copies=12, uploads=20):
    """One author uploads the same program many times. Nothing but its results shows that it is the same."""
    same = [Player(1, rng.gauss(1520, 150), 0.02)] * copies
    return [*LANDMARKS, *same, *honest(rng, range(2, 2 + uploads - copies))]


def with_throwers(rng, throws=1.0, bots_each=1, strength=None, uploads=20):
    """Three accounts throw matches to FAVOURITE, and play honestly against the rest.

    Their bots are quick, and as strong as it is, which makes them its likeliest opponents.
    """
    strength = strength or rng.gauss(1520, 150)
    throwers = [Player(owner, strength, 0.02, throws) for owner in (2, 3, 4)] * bots_each
    others = honest(rng, range(5, 4 + uploads - len(throwers)))
    return [*LANDMARKS, Player(1, strength, 0.02), *throwers, *others]


def _chance_to_win(players, bot, opponent, chance):
    fair = chance(players[bot].strength, players[opponent].strength)
    if bot == FAVOURITE:
        return fair + (1 - fair) * players[opponent].throws
    return fair * (1 - players[bot].throws) if opponent == FAVOURITE else fair


def _contenders(players, present, estimates, met):
    tries = Counter(players[bot].owner for bot in present)
    return [
        Contender(
            bot,
            players[bot].owner,
            estimates.get(bot, UNKNOWN).rating,
            estimates.get(bot, UNKNOWN).margin,
            met[bot].total(),
            players[bot].cost,
            landmark_matches=sum(met[bot][other] for other in range(len(LANDMARKS))),
            tries=tries[players[bot].owner],
        )
        for bot in present
    ]


def run(players, method, rng, chance=win_chance):
    """Uploads arrive one by one, in any order; play on until the ladder rests. Gives estimates and matches."""
    met = defaultdict(Counter)
    used = Counter()
    authors = {bot: player.owner for bot, player in enumerate(players) if player.owner}
    estimates = {GREEDY: Estimate(ANCHOR_RATING, 0)}
    present = list(range(len(LANDMARKS)))
    coming = rng.sample(list(authors), len(authors))
    fitted = Counter()
    unfitted = set()
    while True:
        plan = method.next_series(_contenders(players, present, estimates, met), used, met.__getitem__)
        if unfitted and (
            plan is None or any(met[bot].total() > REFIT_GROWTH * fitted[bot] for bot in unfitted)
        ):
            estimates = method.estimates(authors)
            fitted = Counter({bot: met[bot].total() for bot in present})
            unfitted.clear()
            continue
        if coming and (plan is None or rng.random() < 0.15):
            present.append(coming.pop())
            continue
        if plan is None:
            return estimates, {bot: met[bot].total() for bot in present}
        a, b = plan.bot, plan.opponent
        a_wins = _chance_to_win(players, a, b, chance)
        for _ in range(plan.matches):
            method.add(*((a, b) if rng.random() < a_wins else (b, a)))
        met[a][b] += plan.matches
        met[b][a] += plan.matches
        used[players[a].owner] += plan.matches * (REFEREE_SECONDS + players[a].cost + players[b].cost)
        unfitted |= {a, b}


def gains(make_method, make_field, ladders, seed):
    """For each ladder, how far the first author's best rating ends above its true strength."""
    found = []
    for number in range(ladders):
        rng = random.Random(f"{seed}:{number}")
        players = make_field(rng)
        estimates, _ = run(players, make_method(), rng)
        own = [estimates[bot].rating - one.strength for bot, one in enumerate(players) if one.owner == 1]
        found.append(max(own))
    return found


def study(make_method, ladders, uploads, seed, chance=win_chance):
    """How often the order, the intervals and the twins come out right, over many honest ladders."""
    seen = defaultdict(list)
    for number in range(ladders):
        rng = random.Random(f"{seed}:{number}")
        players = with_twins(rng, uploads)
        found, matches = run(players, make_method(), rng, chance)
        bots = range(len(LANDMARKS), len(players))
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
