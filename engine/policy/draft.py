"""An action that is being made a step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from engine.actions import PUSH, TAKE, Action, Discard, Lay, LayOff, Open, Swap
from engine.cards import RANKS, SUITS, WILDS, Card, Cards
from engine.errors import Illegal
from engine.finder import find_opening, layoffs, swap_places
from engine.melds import HIGH, LADDER, LEAST_MELD, LONGEST_RUN, Meld, run_of, set_of
from engine.plays import Melds, still_needed, without
from engine.policy.steps import NUMBER_OF, STEPS, Step
from engine.rules import RUN, SET, Contract, Rules
from engine.search.shapes import SET_RANKS, fillings, shapes_for
from engine.view import DRAW, View
from engine.words import gettext as _


@dataclass(frozen=True)
class Draft:
    """Begin with `Draft(view)`. It is never changed: `then` gives the next draft, or the finished action."""

    view: View
    card: Card | None = None  # to be laid off or swapped in
    source: int | None = None  # the meld that it is swapped into
    wild: Card | None = None  # that it frees
    finished: Melds = ()  # of an opening
    meld: Meld | None = None  # declared, with its cards so far

    @cached_property
    def steps(self) -> list[int]:
        """The numbers of the steps that may come next. Each leads on to a legal action."""
        return sorted(NUMBER_OF[step] for step in self._tries() if _leads_somewhere(self._after(step)))

    @cached_property
    def hand(self) -> Cards:
        """The cards that the draft has not used, and a freed wild."""
        used = [card for meld in (*self.finished, self.meld) if meld for card in meld.cards]
        if self.card:
            used.append(self.card)
        return without((*self.view.hand, self.wild) if self.wild else self.view.hand, used)

    def then(self, number: int) -> "Draft | Action":
        """Take a step, and any after it that leave no choice. Raises Illegal for one that is not in `steps`."""
        after = self.advance(number)
        while isinstance(after, Draft) and len(after.steps) == 1:
            after = after.advance(after.steps[0])
        return after

    def advance(self, number: int) -> "Draft | Action":
        """As `then`, but only the one step."""
        if number not in self.steps:
            raise Illegal(_("Step %(number)s is not one of the steps allowed here.") % {"number": number})
        after = self._after(STEPS[number])
        assert after
        return after

    @property
    def _needs(self) -> Contract:
        """The melds of which one may be begun."""
        if self.view.is_open:
            return ((SET, LEAST_MELD), (RUN, LEAST_MELD))
        return still_needed(self.finished, self.view.contract) or ()

    def _tries(self) -> Iterator[Step]:
        """The steps that fit the draft so far, whether or not it could then be finished."""
        view = self.view
        if view.turn != view.seat:
            return
        if view.phase == DRAW:
            yield from (("take",), ("push",))
        elif self.meld:
            yield from (("card", card) for card in self._next_cards(self.meld))
        elif self.wild:
            yield from self._places_for(self.wild)
            yield from self._declarations()
        elif self.source is not None:
            yield from (("card", wild) for wild in self._wilds_to_free())
        elif self.card:
            yield from self._places_for(self.card)
            yield from {("swap", source) for source, _index in swap_places(self.card, view.melds, view.rules)}
        elif self.finished:
            yield from self._declarations()
        else:
            yield from (("discard", card) for card in set(view.hand))
            if view.is_open:
                yield from (("card", card) for card in set(view.hand))
            if view.is_open or find_opening(view.hand, view.contract, view.rules):
                yield from self._declarations()

    def _places_for(self, card: Card) -> Iterator[Step]:
        for layoff in layoffs(card, self.view.melds, self.view.rules):
            if layoff.onto != self.source:
                yield ("onto", layoff.onto, layoff.end or HIGH)

    def _wilds_to_free(self) -> dict[Card, int]:
        """Each kind of wild that the card can free from the source, and its place there."""
        assert self.card and self.source is not None
        meld = self.view.melds[self.source]
        return {
            meld.cards[index]: index for _source, index in swap_places(self.card, [meld], self.view.rules)
        }

    def _declarations(self) -> Iterator[Step]:
        """The melds for which the hand has cards enough."""
        hand = self.hand
        held = set(hand)
        wilds = sum(map(WILDS.__contains__, hand))
        fewest = 0 if self.view.rules.all_wild_melds else 1
        for kind, size in set(self._needs):
            least = max(size - wilds, fewest)
            if kind == SET:
                ranks = [card[0] for card in hand if card not in WILDS]
                yield from ((SET, rank) for rank in SET_RANKS if ranks.count(rank) >= least)
                continue
            for suit in SUITS:
                has = [place in held for place in LADDER[suit]]
                for low in range(LONGEST_RUN - size + 1):
                    if sum(has[low : low + size]) >= least:
                        yield (RUN, suit, RANKS[low])

    def _next_cards(self, meld: Meld) -> list[Card]:
        held = set(self.hand)
        if meld.kind == RUN:
            place = LADDER[meld.suit][RANKS.index(meld.rank) + len(meld.cards)]
            return sorted(held & {place, *WILDS}, key=WILDS.__contains__)
        cards = [card for card in held if card in WILDS or card[0] == meld.rank]
        if self.view.rules.distinct_suit_sets:
            cards = [card for card in cards if card in WILDS or card not in meld.cards]
        # A set's order means nothing, so only one is offered.
        return [card for card in cards if not meld.cards or set_order(card) >= set_order(meld.cards[-1])]

    def _after(self, step: Step) -> "Draft | Action | None":
        """None if the step finishes a meld that cannot be laid."""
        match step:
            case ("take",):
                return TAKE
            case ("push",):
                return PUSH
            case ("discard", card):
                return Discard(card)
            case ("card", card) if self.meld:
                return self._with(self.meld._replace(cards=(*self.meld.cards, card)))
            case ("card", card):
                return replace(self, wild=card) if self.card else replace(self, card=card)
            case ("set", rank):
                return replace(self, meld=set_of(rank, ()))
            case ("run", suit, low):
                return replace(self, meld=run_of(suit, low, ()))
            case ("swap", source):
                return replace(self, source=source)
        _kind, onto, end = step
        card = self.wild or self.card
        assert card
        return self._placing(LayOff(card, onto, end if self.view.melds[onto].kind == RUN else None))

    def _with(self, meld: Meld) -> "Draft | Action | None":
        view = self.view
        if len(meld.cards) < dict(self._needs)[meld.kind]:
            return replace(self, meld=meld)
        if not (view.rules.all_wild_melds or has_natural(meld)):
            return None
        if view.is_open:
            return self._placing(Lay(meld)) if self.wild in (None, *meld.cards) else None
        after = replace(self, finished=(*self.finished, meld), meld=None)
        return after if after._needs else Open(after.finished)

    def _placing(self, play: Lay | LayOff) -> Action:
        if not self.wild:
            return play
        assert self.card and self.source is not None
        return Swap(self.card, self.source, self._wilds_to_free()[self.wild], play)


def set_order(card: Card) -> tuple[bool, Card]:
    """The order in which a set's cards are named: naturals, then wilds."""
    return card in WILDS, card


def has_natural(meld: Meld) -> bool:
    """Whether a meld, whose cards all fit it, has one that stands for itself."""
    if meld.kind == SET:
        return not WILDS.issuperset(meld.cards)
    return any(card == place for card, place in zip(meld.cards, meld.places, strict=True))


def _leads_somewhere(after: Draft | Action | None) -> bool:
    if not isinstance(after, Draft):
        return after is not None
    if after.finished and not after.meld:
        return _can_make(tuple(sorted(after.hand)), after._needs, after.view.rules)
    return any(_leads_somewhere(after._after(step)) for step in after._tries())


@lru_cache(maxsize=1024)
def _can_make(hand: Cards, parts: Contract, rules: Rules) -> bool:
    return any(any(fillings(shapes, hand)) for shapes in shapes_for(hand, parts, rules))
