"""The ready-made chat lines, which are all that tournament play allows."""

from functools import cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

PRESETS = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "oops": _("Oops!"),
    "thanks": _("Thank you!"),
    "one_moment": _("One moment, please."),
    "good_game": _("Good game!"),
}


def on_offer() -> list[dict[str, str]]:
    """Each preset's name and text. They go out with every move, so each language's are made once."""
    return _in_language(get_language())


def reworded(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Lines of chat that were read for a whole room, with the ready-made ones in the reader's language."""
    return [{**line, "text": str(PRESETS.get(line["preset"], line["text"]))} for line in lines]


@cache
def _in_language(language: str) -> list[dict[str, str]]:
    return [{"preset": preset, "text": str(text)} for preset, text in PRESETS.items()]
