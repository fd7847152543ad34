"""Matches with blunders planted in them. Each kind is defined by the rules alone, and by no player's judgement."""

import random

from engine import PUSH, TAKE, Discard, Match, is_wild
from engine.events import seen_by
from engine.finder import find_opening, layoffs, shortfall
from engine.match import shuffled
from engine.players import Greedy, finish_turn
from engine.view import DRAW

# Fewer than the three marks that a seat can have, so that a review could find them all.
PLANTED_A_SEAT = 2


def _naturals(view):
    return [card for card in view.hand if not is_wild(card)]


def stays_in(view):
    """It could shed its whole hand, and only discards."""
    if view.phase == DRAW or len(view.hand) < 3 or not _naturals(view):
        return None
    after = view
    for action in finish_turn(Greedy(), view):
        after = after if isinstance(action, Discard) else after.after(action)
    return [Discard(_naturals(view)[0])] if len(after.hand) <= 1 else None


def discards_a_wild(view):
    """It cannot open, and throws a wild away."""
    if view.phase == DRAW or view.is_open or shortfall(view.hand, view.contract, view.rules) < 1:
        return None
    return next(([Discard(card)] for card in view.hand if is_wild(card)), None)


def pushes_its_opening(view):
    """The upcard would make its contract."""
    if view.phase != DRAW or view.is_open or find_opening(view.hand, view.contract, view.rules):
        return None
    return [PUSH] if find_opening((*view.hand, view.upcard), view.contract, view.rules) else None


def breaks_its_opening(view):
    """It could open, and discards a card without which it cannot."""
    if view.phase == DRAW or view.is_open or not find_opening(view.hand, view.contract, view.rules):
        return None
    for card in _naturals(view):
        rest = list(view.hand)
        rest.remove(card)
        if not find_opening(rest, view.contract, view.rules):
            return [Discard(card)]
    return None


def feeds_the_next_seat(view):
    """It discards a card that it could lay off, to an opponent who is open and has three cards at most."""
    left = (view.seat + 1) % 4
    if view.phase == DRAW or not (view.is_open and view.opened[left]) or view.hand_sizes[left] > 3:
        return None
    fitting = [card for card in _naturals(view) if any(layoffs(card, view.melds, view.rules))]
    return [Discard(fitting[0])] if fitting and len(view.hand) > 1 else None


def spares_the_next_seat(view):
    """It takes a card that is no use to it, when the next opponent is open with two cards at most."""
    left = (view.seat + 1) % 4
    if view.phase != DRAW or view.is_open or not view.opened[left] or view.hand_sizes[left] > 2:
        return None
    short = shortfall(view.hand, view.contract, view.rules)
    is_useless = shortfall((*view.hand, view.upcard), view.contract, view.rules) == short > 0
    return [TAKE] if is_useless else None


# With the share of its chances that each takes, so that the rare kinds are not crowded out.
KINDS = {
    stays_in: 0.25,
    discards_a_wild: 0.03,
    pushes_its_opening: 0.5,
    breaks_its_opening: 0.1,
    feeds_the_next_seat: 0.5,
    spares_the_next_seat: 0.5,
}


def match_with_blunders(players, seed):
    """The record, and each blunder's kind by its (deal, action)."""
    chance = random.Random(f"blunders/{seed}")
    match = Match(first_dealer=seed % 4)
    planted = {}
    counts = [0] * 4
    while not match.is_over:
        events = match.start_deal(shuffled(chance))
        start = match.action_count
        while not match.deal.end:
            for seat, player in enumerate(players):
                player.see(seen_by(seat, events))
            view = match.deal.view(match.deal.turn)
            kind, actions = _blunder(view, chance) if counts[view.seat] < PLANTED_A_SEAT else (None, None)
            if kind:
                planted[view.deal, match.action_count - start] = kind.__name__
                counts[view.seat] += 1
            actions = actions or finish_turn(players[view.seat], view)
            events = [event for action in actions for event in match.apply(action)]
    return match.record("abcd"), planted


def _blunder(view, chance):
    for kind, share in KINDS.items():
        actions = kind(view)
        if actions and chance.random() < share:
            return kind, actions
    return None, None
