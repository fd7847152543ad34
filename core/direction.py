"""Sets apart text that runs against the reader's language, so that it cannot reorder the words around it.

The marks are invisible, and are for display only: never store them, or put them in the API or an export.
In markup, `<bdi>` does the same. `static/site/direction.js` is the scripts' counterpart.
"""

from collections.abc import Iterable

import regex  # type: ignore[import-untyped, unused-ignore]
from django.utils.translation import get_language_bidi

OPEN = "\N{FIRST STRONG ISOLATE}"
CLOSE = "\N{POP DIRECTIONAL ISOLATE}"

_LEFT_TO_RIGHT = r"\p{Bidi_Class=L}"
_RIGHT_TO_LEFT = r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"


class _Direction:
    """What text looks like to a reader whose letters are `own`."""

    def __init__(self, own: str, other: str, mark: str) -> None:
        self.mark = mark
        self.own = regex.compile(f"[{own}]")
        self.other = regex.compile(f"[{other}]")
        word = rf"[-./\d]{{0,4}}[{other}](?:[^\s،{own}]*[{other}\d\p{{M}}])?"
        quoted = r"(?<=[“«])[^“”«»]+(?=[”»])"
        # What is likely to be a name: anything in quotes, or some words in a row that run the other way.
        self.likely_name = rf"{quoted}|{word}(?: (?:[\d&]+ )*{word})*"


_DIRECTIONS = {
    False: _Direction(_LEFT_TO_RIGHT, _RIGHT_TO_LEFT, "\N{LEFT-TO-RIGHT MARK}"),
    True: _Direction(_RIGHT_TO_LEFT, _LEFT_TO_RIGHT, "\N{RIGHT-TO-LEFT MARK}"),
}


def apart(name: object) -> str:
    """A name that is about to go into a sentence. One that runs the reader's way stays as it is."""
    text = str(name)
    return f"{OPEN}{text}{CLOSE}" if _DIRECTIONS[get_language_bidi()].other.search(text) else text


def names_apart(sentence: object, names: Iterable[str] = ()) -> str:
    """A finished sentence, with these names set apart, and any other words that run the other way."""
    text = str(sentence)
    direction = _DIRECTIONS[get_language_bidi()]
    if not (direction.own.search(text) and direction.other.search(text)):
        return apart(text)
    # The longest first, so that "Ann" does not split "Ann B."
    known = sorted(filter(direction.other.search, names), key=len, reverse=True)
    whole_names = [rf"(?<!\w){regex.escape(name)}(?!\w)" for name in known]
    pattern = "|".join([*whole_names, direction.likely_name])
    return str(regex.sub(pattern, lambda found: apart(found[0]), text))


def plain_line(line: str) -> str:
    """A line for a chat or a mail, where the first letter would otherwise decide which way all of it runs."""
    return _DIRECTIONS[get_language_bidi()].mark + line if OPEN in line else line
