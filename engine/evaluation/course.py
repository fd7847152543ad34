"""How the chance of winning moved through a match, and the moments at which it swung most."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.actions import Action, Discard, Open, TablePlay, Take
from engine.deal import OUT, Deal
from engine.evaluation.forecast import public_chance, win_chance
from engine.events import Event
from engine.view import DRAW
from engine.words import card_name
from engine.words import gettext as _

# A smaller change in the chance of winning is not worth naming.
LEAST_SWING = 0.07
MOST_TURNING_POINTS = 5

# A deal's positions from its dealing on, each with what led to it, as `engine.records.replay` tells a watcher.
Positions = Sequence[tuple[Deal, Action | None, list[Event]]]


class TurningPoint(NamedTuple):
    """A turn, or a dealing, that moved team 0's chance from `before` to `after`.

    `action` is the one that `text` names, counted from 1 in its deal. It is 0 for the dealing.
    """

    deal: int
    action: int
    before: float
    after: float
    text: str


def chances_along(positions: Positions) -> list[float]:
    """Team 0's chance of winning the match at each position of a deal, with every hand known."""
    chances: list[float] = []
    for deal, action, _events in positions:
        # What the mover could lay was foreseen at the draw. What it kept shows at the discard.
        foreseen = isinstance(action, TablePlay) and not deal.end
        chances.append(chances[-1] if foreseen else round(win_chance(deal), 3))
    return chances


def turning_points(
    deals: Sequence[Positions], chances: Sequence[Sequence[float]], names: Sequence[str]
) -> list[TurningPoint]:
    """The few largest swings, in the order of play. `chances` holds each deal's `chances_along`."""
    swings = [
        point
        for positions, along in zip(deals, chances, strict=True)
        for point in _swings(positions, along, names)
    ]
    swings.sort(key=lambda point: -abs(point.after - point.before))
    return sorted(swings[:MOST_TURNING_POINTS])


def _swings(positions: Positions, chances: Sequence[float], names: Sequence[str]) -> Iterator[TurningPoint]:
    dealt = positions[0][0]
    undealt = round(public_chance(dealt.view(None)._replace(turn=None, deal=dealt.number - 1)), 3)
    if abs(chances[0] - undealt) >= LEAST_SWING:
        team = int(chances[0] < undealt)
        text = _("%(one)s and %(other)s are dealt the better hands.")
        if names[team] == names[team + 2]:
            text = _("%(one)s is dealt the better hands.")
        yield TurningPoint(
            dealt.number, 0, undealt, chances[0], text % {"one": names[team], "other": names[team + 2]}
        )
    rests = [number for number, (deal, *_led) in enumerate(positions) if deal.phase == DRAW or deal.end]
    for start, end in pairwise(rests):
        if abs(chances[end] - chances[start]) >= LEAST_SWING:
            action, text = _cause(positions[start : end + 1], chances[start : end + 1], names)
            yield TurningPoint(dealt.number, start + action, chances[start], chances[end], text)


def _cause(turn: Positions, chances: Sequence[float], names: Sequence[str]) -> tuple[int, str]:
    """Which action of a turn to name, and in what words. The turn begins with the position before its draw."""
    before, drawn, after = turn[0][0], turn[1][0], turn[-1][0]
    actions = [action for _deal, action, _events in turn]
    last = len(turn) - 1
    seat = before.turn
    left = (seat + 1) % 4
    words = {"seat": names[seat], "left": names[left]}
    if after.end == OUT:
        return last, _("%(seat)s goes out.") % words
    if after.end:
        return last, _("The deal ends with nobody out.")
    gained = (chances[-1] > chances[0]) == (seat % 2 == 0)
    if gained and isinstance(actions[2], Open):
        return 2, _("%(seat)s opens.") % words
    discard = actions[last]
    if isinstance(discard, Discard) and abs(chances[-1] - chances[1]) > abs(chances[1] - chances[0]):
        return last, _("%(seat)s discards the %(card)s.") % {**words, "card": card_name(discard.card)}
    words["card"] = card_name(drawn.hands[seat][-1])
    if isinstance(actions[1], Take):
        return 1, _("%(seat)s takes the %(card)s.") % words
    if gained:
        return 1, _("%(seat)s pushes, and draws the %(card)s.") % words
    pushed = dict(zip(("upcard", "hidden"), map(card_name, drawn.hands[left][-2:]), strict=True))
    text = _("%(seat)s pushes the %(upcard)s and the %(hidden)s to %(left)s, and draws the %(card)s.")
    return 1, text % (words | pushed)
