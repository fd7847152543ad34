"""Cards drawn on the server, in the markup of static/games/cards/cards.js. Pages link cards.css."""

from collections.abc import Iterable

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

register = template.Library()

JOKER = "JK"
RANK_NAMES = {
    "A": _("ace"),
    "2": _("two"),
    "3": _("three"),
    "4": _("four"),
    "5": _("five"),
    "6": _("six"),
    "7": _("seven"),
    "8": _("eight"),
    "9": _("nine"),
    "T": _("ten"),
    "J": _("jack"),
    "Q": _("queen"),
    "K": _("king"),
}
SUIT_NAMES = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}


def _name(code: str) -> str:
    if code == JOKER:
        return gettext("joker")
    if len(code) == 1:
        return str(RANK_NAMES[code])
    return gettext("%(rank)s of %(suit)s") % {"rank": RANK_NAMES[code[0]], "suit": SUIT_NAMES[code[1]]}


@register.simple_tag
def card(code: str | None = None, stands_for: str | None = None) -> SafeString:
    """`{% card "7H" %}`, `{% card "JK" "5H" %}` for a wild in a run, `{% card %}` for a back."""
    attributes: dict[str, str | bool] = {"aria-label": _name(code) if code else gettext("face-down card")}
    index = band = ""
    if code:
        shown = stands_for or code
        attributes["data-card"] = code
        attributes["data-wild"] = (code == JOKER or code[0] == "2") and stands_for != code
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


@register.simple_tag
def cards(codes: str | Iterable[str]) -> SafeString:
    """An overlapping row: `{% cards "4H JK=5H 6H" %}`, `{% cards "7H 7S 2C=7" %}`, or a list of cards."""
    written = codes.split() if isinstance(codes, str) else codes
    drawn = format_html_join("", "{}", ((card(*code.split("=")),) for code in written))
    return format_html('<span class="card-row">{}</span>', drawn)
