"""A heuristic opponent that the expert never met in tuning, and that shares no judgement with `greedy`.

It counts the cards that would help it, searches its plays to the table, saves wilds, and starves the seat on its left.
"""

from collections import Counter
from itertools import islice

from engine import PACK, PUSH, RANKS, TAKE, Discard, Lay, Open, is_wild, points
from engine.botkit import Player, run
from engine.finder import find_meld, find_opening, layoffs, shortfall, swap_places, swaps

NATURALS = sorted({card for card in PACK if not is_wild(card)})
BEAM = 3


def kinship(card, other):
    """How well two naturals go together in a meld."""
    if card[0] == other[0]:
        return 3
    gap = abs(RANKS.index(card[0]) - RANKS.index(other[0]))
    return max(0, 3 - min(gap, len(RANKS) - gap)) if card[1] == other[1] else 0


def less(hand, card):
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


def next_plays(view, wilds):
    hand, melds, rules = view.hand, view.melds, view.rules
    if meld := find_meld(hand, rules, wilds=3 if wilds else 0):
        yield Lay(meld)
    for card in dict.fromkeys(hand):
        yield from islice(swaps(card, hand, melds, rules), 2 if wilds else 0)
        if wilds or not is_wild(card):
            yield from islice(layoffs(card, melds, rules), 2)


def shortest(view, wilds=True):
    """The plays that leave the fewest cards, by a narrow search, and the view after them."""
    best, beam = ([], view), [([], view)]
    while beam and best[1].hand:
        grown = [([*plays, play], at.after(play)) for plays, at in beam for play in next_plays(at, wilds)]
        beam = sorted(grown, key=lambda line: (len(line[1].hand), points(line[1].hand)))[:BEAM]
        best = min([best, *beam], key=lambda line: len(line[1].hand))
    return best


class Rival(Player):
    def __init__(self, seed=0):
        super().__init__(seed)
        self.taken = [[] for _ in range(4)]

    def see(self, events):
        for event in events:
            if event["type"] == "deal":
                self.taken = [[] for _ in range(4)]
            elif event["type"] == "take" and not is_wild(event["card"]):
                self.taken[event["seat"]].append(event["card"])

    def draw(self, view):
        hand, more = view.hand, (*view.hand, view.upcard)
        if is_wild(view.upcard):
            return TAKE
        if view.is_open:
            helps = len(shortest(view._replace(hand=more))[1].hand) <= len(shortest(view)[1].hand)
        else:
            missing = shortfall(more, view.contract, view.rules)
            helps = missing <= 0 or missing < shortfall(hand, view.contract, view.rules)
        return TAKE if helps else PUSH

    def play(self, view):
        if not view.is_open:
            opening = find_opening(view.hand, view.contract, view.rules)
            return [Open(opening)] if opening else [self.discard(view)]
        plays, after = shortest(view)
        threat = any(
            view.opened[seat] and view.hand_sizes[seat] <= 4 for seat in (view.seat ^ 1, view.seat ^ 3)
        )
        if len(after.hand) > 1 and not threat:
            plays, after = shortest(view, wilds=False)
        return [*plays, self.discard(after)] if after.hand else plays

    def discard(self, view):
        return Discard(min(dict.fromkeys(view.hand), key=lambda card: self.loss(view, card)))

    def loss(self, view, card):
        if is_wild(card):
            return 10_000
        rest, left = less(view.hand, card), (view.seat + 1) % 4
        company = sum(kinship(card, other) for other in rest if not is_wild(other))
        if view.opened[left]:
            gift = 12 * (
                any(layoffs(card, view.melds, view.rules)) or any(swap_places(card, view.melds, view.rules))
            )
        else:
            gift = sum(kinship(card, other) for other in self.taken[left])
        loss = 2 * company + gift - points([card]) / 5
        if view.is_open:
            return loss
        missing = shortfall(rest, view.contract, view.rules)
        gone = Counter([*view.hand, *(one for meld in view.melds for one in meld.cards)])
        outs = sum(
            2 - gone[out] for out in NATURALS if shortfall((*rest, out), view.contract, view.rules) < missing
        )
        return loss + 100 * missing - 2 * outs + 4 * any(layoffs(card, view.melds, view.rules))


if __name__ == "__main__":
    run(Rival)
