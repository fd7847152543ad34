"""What a player can do, and its JSON form. Whether it is legal is for a deal to say."""

from dataclasses import dataclass
from typing import Any

from engine.cards import PACK, POINTS, RANKS, SUITS, Card, Cards
from engine.errors import Malformed, quoted
from engine.melds import HIGH, LOW, Meld, run_of, set_of
from engine.rules import RUN, SET
from engine.words import gettext as _

Json = dict[str, Any]
MOST_MELDS = len(PACK) // 3


@dataclass(frozen=True, slots=True)
class Take:
    """Take the upcard."""

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        return {"type": "take"}


@dataclass(frozen=True, slots=True)
class Push:
    """Give the upcard and the stock's top card to the opponent on the left, and draw the next."""

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        return {"type": "push"}


@dataclass(frozen=True, slots=True)
class Open:
    """Lay the melds of the deal's contract, all at once."""

    melds: tuple[Meld, ...]

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        return {"type": "open", "melds": [meld.to_json() for meld in self.melds]}


@dataclass(frozen=True, slots=True)
class Lay:
    """Lay a new meld."""

    meld: Meld

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        return {"type": "meld", "meld": self.meld.to_json()}


@dataclass(frozen=True, slots=True)
class LayOff:
    """Add `card` to the meld numbered `onto`. A run needs its `end`: "low" or "high"."""

    card: Card
    onto: int
    end: str | None = None

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        data = {"type": "layoff", "card": self.card, "onto": self.onto}
        if self.end:
            data["end"] = self.end
        return data


@dataclass(frozen=True, slots=True)
class Swap:
    """Put `card` at `index` of the meld `source`, and play the freed wild by `then`."""

    card: Card
    source: int
    index: int
    then: Lay | LayOff

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        then = self.then.to_json()
        return {"type": "swap", "card": self.card, "from": self.source, "index": self.index, "then": then}


@dataclass(frozen=True, slots=True)
class Discard:
    """End the turn, making `card` the upcard."""

    card: Card

    def to_json(self) -> Json:
        """Its JSON form, which `read_action` reads."""
        return {"type": "discard", "card": self.card}


TAKE = Take()
PUSH = Push()
TablePlay = Open | Lay | LayOff | Swap
Action = Take | Push | TablePlay | Discard


def read_action(data: object) -> Action:
    """Raises Malformed. Unknown keys are ignored."""
    if not isinstance(data, dict):
        raise Malformed(_('An action must be an object, such as {"type": "take"}.'))
    match data.get("type"):
        case "take":
            return TAKE
        case "push":
            return PUSH
        case "discard":
            return Discard(read_card(data.get("card")))
        case "layoff" | "meld":
            return _read_placing(data)
        case "open":
            melds = data.get("melds")
            if not isinstance(melds, list) or len(melds) > MOST_MELDS:
                raise Malformed(_('To open, "melds" must list the melds of the contract.'))
            return Open(tuple(map(read_meld, melds)))
        case "swap":
            card = read_card(data.get("card"))
            then = data.get("then")
            if not isinstance(then, dict) or then.get("type") not in ("layoff", "meld"):
                raise Malformed(_('A swap needs "then": the meld or layoff that plays the freed wild.'))
            return Swap(card, _read_number(data, "from"), _read_number(data, "index"), _read_placing(then))
        case other:
            message = _("%(type)s is not a type of action. There are: %(types)s.")
            types = "take, push, open, meld, layoff, swap, discard"
            raise Malformed(message % {"type": quoted(other), "types": types})


def _read_placing(data: Json) -> Lay | LayOff:
    if data["type"] == "meld":
        return Lay(read_meld(data.get("meld")))
    # A set ignores its end, so a strange one is refused only when the meld turns out to be a run.
    end = data.get("end")
    return LayOff(
        read_card(data.get("card")), _read_number(data, "onto"), end if end in (LOW, HIGH) else None
    )


def _read_number(data: Json, key: str) -> int:
    number = data.get(key)
    if type(number) is not int or not 0 <= number <= len(PACK):
        message = _('"%(key)s" must be a place counted from 0, not %(value)s.')
        raise Malformed(message % {"key": key, "value": quoted(number)})
    return number


def read_card(card: object) -> Card:
    """A card from untrusted JSON. Raises Malformed."""
    if not isinstance(card, str) or card not in POINTS:
        raise Malformed(
            _('%(card)s is not a card. Write one as "7H", "TS" or "JK".') % {"card": quoted(card)}
        )
    return card


def read_cards(cards: object) -> Cards:
    """A list of cards from untrusted JSON. Raises Malformed."""
    if not isinstance(cards, list) or len(cards) > len(PACK):
        raise Malformed(_("Cards must come as a list of at most 108."))
    return tuple(map(read_card, cards))


def read_meld(data: object) -> Meld:
    """A meld from untrusted JSON, not yet checked against the rules. Raises Malformed."""
    if not isinstance(data, dict) or data.get("kind") not in (SET, RUN):
        raise Malformed(_('A meld must be an object whose "kind" is "set" or "run".'))
    cards = read_cards(data.get("cards"))
    if data["kind"] == SET:
        return set_of(_read_letter(data, "rank", RANKS), cards)
    return run_of(_read_letter(data, "suit", SUITS), _read_letter(data, "low", RANKS), cards)


def _read_letter(data: Json, key: str, letters: str) -> str:
    letter = data.get(key)
    if not isinstance(letter, str) or len(letter) != 1 or letter not in letters:
        message = _('A meld\'s "%(key)s" must be one of %(letters)s, not %(value)s.')
        raise Malformed(message % {"key": key, "letters": letters, "value": quoted(letter)})
    return letter
