"""A sentence for each event. It is given filtered events, so it can tell nobody more than they saw."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from engine import Event, Meld
from engine.actions import read_meld
from engine.words import card_name, contract_name, joined, suit_name

CARD_KEYS = ("card", "wild", "hidden", "drawn", "upcard")
SEAT_KEYS = ("seat", "to", "dealer")


def lines_for(events: Sequence[Event], names: Sequence[str], melds: Sequence[Meld]) -> list[str]:
    """`melds` are those on the table after the events."""
    return [line for event in events if (line := _line(event, names, melds))]


@cache
def _card_name(card: str, language: str) -> str:
    """A name is six translations, and every move has up to five cards to name."""
    return card_name(card)


def _the(meld: Meld) -> str:
    """With no ends, since a run may have grown since."""
    return _("run of %(suit)s") % {"suit": suit_name(meld.suit)} if meld.suit else meld.name


def _a(meld: object) -> str:
    return _("a %(meld)s") % {"meld": read_meld(meld).name}


def _line(event: Event, names: Sequence[str], melds: Sequence[Meld]) -> str:
    fields: Mapping[str, Any] = event
    language = get_language()
    words: dict[str, object] = {key: _card_name(fields[key], language) for key in CARD_KEYS if key in fields}
    words |= {key: names[fields[key]] for key in SEAT_KEYS if fields.get(key) is not None}
    match event["type"]:
        case "deal":
            contract = contract_name(tuple((part["kind"], part["size"]) for part in event["contract"]))
            text = _("Deal %(deal)d: %(contract)s. %(dealer)s deals, and turns up the %(upcard)s.")
            return text % {**words, "deal": event["deal"], "contract": contract}
        case "take":
            return _("%(seat)s takes the %(card)s.") % words
        case "push" if "hidden" in event:
            return _("%(seat)s pushes you the %(card)s and the %(hidden)s.") % words
        case "push" if "drawn" in event:
            return _("You push the %(card)s to %(to)s, and draw the %(drawn)s.") % words
        case "push":
            return _("%(seat)s pushes the %(card)s to %(to)s.") % words
        case "open":
            return _("%(seat)s opens with %(melds)s.") % {
                **words,
                "melds": joined(list(map(_a, event["melds"]))),
            }
        case "meld":
            return _("%(seat)s lays %(meld)s.") % {**words, "meld": _a(event["meld"])}
        case "layoff":
            return _("%(seat)s lays off the %(card)s on the %(meld)s.") % {
                **words,
                "meld": _the(melds[event["onto"]]),
            }
        case "swap" if "meld" in event["then"]:
            text = _("%(seat)s swaps the %(card)s for the %(wild)s, and lays %(meld)s with it.")
            return text % {**words, "meld": _a(fields["then"]["meld"])}
        case "swap":
            text = _("%(seat)s swaps the %(card)s for the %(wild)s, and lays that off on the %(meld)s.")
            return text % {**words, "meld": _the(melds[fields["then"]["onto"]])}
        case "discard":
            return _("%(seat)s discards the %(card)s.") % words
        case "deal_end":
            endings = {
                "out": _("%(seat)s goes out."),
                "stock": _("The stock has run out."),
                "stalled": _("Twenty turns have passed with only a take and a discard, so the deal is over."),
            }
            return endings[event["end"]] % words
        case "stopped" if fields.get("awarded"):
            team = 1 - fields["seat"] % 2
            winners = {"one": names[team], "other": names[team + 2]}
            return _("The director awards the match to %(one)s & %(other)s.") % winners
        case "stopped":
            return (
                _("%(seat)s forfeits the match.") % words
                if event["reason"] == "forfeit"
                else _("The table is closed.")
            )
    return ""
