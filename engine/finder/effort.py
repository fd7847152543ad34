"""What the parts of one search for a way out share: a limit on their work, and what they have learned."""

from collections import Counter
from collections.abc import Hashable, Iterable

from engine.cards import PACK, WILDS, Card
from engine.rules import RUN, SET

# About half a second. It counts steps, not time, so that every machine gives the same answer.
MOST_STEPS = 6000
# A step is a position looked at. To list a play or a meld is this much of one.
LISTING = 0.2

# Where naturals go is one number, with three bits to count each natural in sets, in runs, and discarded (None).
_NATURALS = sorted(set(PACK) - WILDS)
_HOME = {
    kind: dict.fromkeys(WILDS, 0)
    | {card: 1 << 3 * (3 * place + number) for place, card in enumerate(_NATURALS)}
    for number, kind in enumerate((SET, RUN, None))
}
_TOPS = 4 * sum(sum(homes.values()) for homes in _HOME.values())


def homes_in(kind: str | None, cards: Iterable[Card]) -> int:
    """The number that says that these cards' naturals go in melds of this kind. Such numbers can be added."""
    return sum(map(_HOME[kind].__getitem__, cards))


class OutOfSteps(Exception):
    """The search has done all the work that it may."""


class Effort:
    """One search's steps, and its lessons."""

    def __init__(self) -> None:
        self.steps_left: float = MOST_STEPS
        # By position, the most wilds that proved too few.
        self.too_few: dict[Hashable, int] = {}
        # The dead ends at which each card had no place.
        self.trouble: Counter[Card] = Counter()
        # The homes of the naturals, when last they all had one.
        self.plan = 0

    def spend(self, steps: float = 1) -> None:
        """Count some work. Raises OutOfSteps past the limit."""
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def strays(self, homes: int) -> int:
        """How many of these homes the plan lacks. Where it has too few, the subtraction borrows the top bit."""
        return (~((self.plan | _TOPS) - homes) & _TOPS).bit_count() if self.plan else 0
