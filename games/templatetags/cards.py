"""Cards drawn on the server, in the markup of static/games/cards/cards.js. Pages link cards.css."""

from collections.abc import Iterable

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from engine import JOKER, is_wild
from engine.cards import POINTS
from engine.words import card_name, rank_name

register = template.Library()


def _name(code: str) -> str:
    return rank_name(code) if len(code) == 1 else card_name(code)


@register.simple_tag
def card(code: str | None = None, stands_for: str | None = None) -> SafeString:
    """`{% card "7H" %}`, `{% card "JK" "5H" %}` for a wild in a run, `{% card %}` for a back."""
    attributes: dict[str, str | bool] = {"aria-label": _name(code) if code else gettext("face-down card")}
    index = band = ""
    if code:
        shown = stands_for or code
        attributes["data-card"] = code
        attributes["data-wild"] = is_wild(code) and stands_for != code
        if shown != JOKER:
            attributes |= {"data-rank": shown[0], "data-suit": shown[1:] or False}
            index = "10" if shown[0] == "T" else shown[0]
        if shown != code:
            label = gettext("%(wild)s as %(card)s") % {"wild": _name(code), "card": _name(shown)}
            attributes |= {"data-stands-for": shown, "aria-label": label}
            band = format_html('<span class="playing-card-band">{}</span>', "" if code == JOKER else code[0])
    return format_html(
        '<span class="playing-card" role="img"{}>{}{}</span>', flatatt(attributes), index, band
    )


@register.filter
def points(code: str) -> int:
    """What a card counts against the side that is left with it."""
    return POINTS[code]


@register.simple_tag
def cards(codes: str | Iterable[str]) -> SafeString:
    """An overlapping row: `{% cards "4H JK=5H 6H" %}`, `{% cards "7H 7S 2C=7" %}`, or a list of cards."""
    written = codes.split() if isinstance(codes, str) else codes
    drawn = format_html_join("", "{}", ((card(*code.split("=")),) for code in written))
    return format_html('<span class="card-row">{}</span>', drawn)
