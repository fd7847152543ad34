"""The names of cards, melds and contracts, and the hook through which the site translates the engine."""

from collections import Counter
from collections.abc import Callable

from engine.cards import JOKER, RANKS, Card

_translate: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    """Pass every message of the engine through `translator` from now on."""
    global _translate
    _translate = translator


def gettext(text: str) -> str:
    """The text in the reader's language."""
    return _translate(text)


_ = gettext


def gettext_noop(text: str) -> str:
    """Marks English that is stored as it is, and that the site translates when it shows it."""
    return text


def rank_name(rank: str) -> str:
    """Such as "queen"."""
    return _("ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king").split("|")[RANKS.index(rank)]


def ranks_name(rank: str) -> str:
    """Such as "queens"."""
    names = _("aces|twos|threes|fours|fives|sixes|sevens|eights|nines|tens|jacks|queens|kings")
    return names.split("|")[RANKS.index(rank)]


def suit_name(suit: str) -> str:
    """Such as "hearts"."""
    return {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[suit]


def card_name(card: Card) -> str:
    """Such as "queen of hearts"."""
    if card == JOKER:
        return _("joker")
    return _("%(rank)s of %(suit)s") % {"rank": rank_name(card[0]), "suit": suit_name(card[1])}


def joined(names: list[str]) -> str:
    """Such as "a, b and c"."""
    if len(names) == 1:
        return names[0]
    return _("%(others)s and %(last)s") % {"others": _(", ").join(names[:-1]), "last": names[-1]}


def contract_name(contract: tuple[tuple[str, int], ...]) -> str:
    """Such as "a set of 3 and a run of 4"."""
    one = {"set": _("a set of %(size)d"), "run": _("a run of %(size)d")}
    two = {"set": _("two sets of %(size)d"), "run": _("two runs of %(size)d")}
    forms = {1: one, 2: two, 3: {"set": _("three sets of %(size)d")}}
    return joined([forms[count][kind] % {"size": size} for (kind, size), count in Counter(contract).items()])
