"""The rules of playing to the table. They need only one hand, so a seat's view can apply them too."""

from collections.abc import Iterable

from engine.actions import Lay, LayOff, Open, Swap, TablePlay
from engine.cards import Card, Cards
from engine.errors import Illegal
from engine.melds import Meld, check_meld, laid_off, swapped
from engine.rules import Contract, Rules
from engine.words import card_name, contract_name
from engine.words import gettext as _

Melds = tuple[Meld, ...]


def play_to_table(
    play: TablePlay, hand: Cards, melds: Melds, opened: bool, contract: Contract, rules: Rules
) -> tuple[Cards, Melds]:
    """The hand and the melds afterwards."""
    if isinstance(play, Open):
        if opened:
            raise Illegal(_("You have opened already."))
        check_opening(play.melds, contract, rules)
        return without(hand, [card for meld in play.melds for card in meld.cards]), (*melds, *play.melds)
    if not opened:
        raise Illegal(_("You must open first, with %(contract)s.") % {"contract": contract_name(contract)})
    if isinstance(play, Swap):
        return _swap(play, hand, melds, rules)
    return _place(play, hand, melds, rules)


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """The hand less these cards. Raises Illegal if it lacks one."""
    left = list(hand)
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            message = (
                _("You do not hold another %(card)s.") if card in hand else _("You do not hold the %(card)s.")
            )
            raise Illegal(message % {"card": card_name(card)}) from None
    return tuple(left)


def still_needed(melds: Iterable[Meld], contract: Contract) -> Contract | None:
    """What is left of the contract after these melds, or None if one of them is no part of it."""
    needs = list(contract)
    for meld in melds:
        for need in needs:
            if need[0] == meld.kind and len(meld.cards) >= need[1]:
                needs.remove(need)
                break
        else:
            return None
    return tuple(needs)


def check_opening(melds: Melds, contract: Contract, rules: Rules) -> None:
    """Raises Illegal unless the melds are sound and make exactly the contract."""
    for meld in melds:
        check_meld(meld, rules)
    if still_needed(melds, contract) != ():
        message = _("To open, lay the whole contract and no other meld: %(contract)s.")
        raise Illegal(message % {"contract": contract_name(contract)})


def _place(play: Lay | LayOff, hand: Cards, melds: Melds, rules: Rules) -> tuple[Cards, Melds]:
    if isinstance(play, Lay):
        check_meld(play.meld, rules)
        return without(hand, play.meld.cards), (*melds, play.meld)
    onto = play.onto
    hand = without(hand, (play.card,))
    longer = laid_off(_meld_at(melds, onto), play.card, play.end, rules)
    changed = list(melds)
    changed[onto] = longer
    return hand, tuple(changed)


def _swap(play: Swap, hand: Cards, melds: Melds, rules: Rules) -> tuple[Cards, Melds]:
    source = play.source
    then = play.then
    hand = without(hand, (play.card,))
    meld = _meld_at(melds, source)
    changed = swapped(meld, play.card, play.index, rules)
    wild = meld.cards[play.index]
    if wild not in (then.meld.cards if isinstance(then, Lay) else (then.card,)):
        raise Illegal(_("The freed %(wild)s must be played at once.") % {"wild": card_name(wild)})
    if isinstance(then, LayOff) and then.onto == source:
        raise Illegal(_("The freed wild must go into another meld."))
    return _place(then, (*hand, wild), (*melds[:source], changed, *melds[source + 1 :]), rules)


def _meld_at(melds: Melds, number: int) -> Meld:
    if not 0 <= number < len(melds):
        raise Illegal(_("There is no meld %(number)d on the table.") % {"number": number})
    return melds[number]
