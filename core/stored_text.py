"""Words that the site writes into the database, such as a table's title or why a bot forfeited.

They are stored in English, whoever caused them, so records and exports read the same everywhere. On the way to a
reader they are recognised by their English pattern, and said again in the reader's language.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.utils.translation import get_language, gettext, trans_real

# A pattern takes longer to try on a longer text, and the site writes none as long as this.
LONGEST = 600
# These placeholders hold another of the site's sentences.
NESTED = ("reason", "latest")

_PLACEHOLDER = re.compile(r"%\((\w+)\)([sd])")
_FIRST_SENTENCE = re.compile(r"(.+?\.)(\s.*)", re.DOTALL)


class Phrases:
    """Some English patterns, each marked with `gettext_noop`, of which a stored text may be one."""

    def __init__(self, *patterns: str) -> None:
        self._plain = {pattern for pattern in patterns if "%" not in pattern}
        # Of two that fit, the one with more words of its own is meant.
        self._filled = sorted(set(patterns) - self._plain, key=lambda one: -len(_PLACEHOLDER.sub("", one)))
        # Each seat's name comes here at every move.
        self._fit = lru_cache(maxsize=4000)(self._first_fit)

    def translate(self, text: str) -> str:
        """The text in the reader's language. One that fits no pattern is somebody's own, and stays as it is."""
        if text in self._plain:
            return gettext(text)
        found = self._fit(text) if len(text) <= LONGEST else None
        if found is None:
            return text
        pattern, words = found
        return gettext(pattern) % {**words, **{name: retold(words[name]) for name in NESTED if name in words}}

    def _first_fit(self, text: str) -> tuple[str, dict[str, Any]] | None:
        for pattern in self._filled:
            words = _words_in(text, pattern)
            if words is not None:
                return pattern, words
        return None


def _words_in(text: str, pattern: str) -> dict[str, Any] | None:
    """What fills each of the pattern's placeholders in `text`, or None if it does not fit."""
    fixed, expression = _compiled(pattern)
    found = expression.fullmatch(text) if all(part in text for part in fixed) else None
    if found is None:
        return None
    filled = zip(_PLACEHOLDER.findall(pattern), found.groups(), strict=True)
    return {name: int(value) if kind == "d" else value for (name, kind), value in filled}


@cache
def _compiled(pattern: str) -> tuple[list[str], re.Pattern[str]]:
    """The pattern's own words, and an expression with a group for each placeholder."""
    pieces = _PLACEHOLDER.split(pattern)
    fixed = pieces[::3]
    groups = ["(0|[1-9][0-9]{0,17})" if kind == "d" else "(.+?)" for kind in pieces[2::3]]
    expression = "".join(re.escape(part) + group for part, group in zip(fixed, [*groups, ""], strict=True))
    return fixed, re.compile(expression)


def _is_sentence(pattern: object) -> bool:
    if not isinstance(pattern, str) or "%" in _PLACEHOLDER.sub("", pattern):
        return False
    ends_well = pattern.endswith((".", ": %(fault)s", *(f". %({name})s" for name in NESTED)))
    return ends_well and pattern[0].isupper()


@cache
def _sentences(language: str) -> Phrases:
    """Every sentence that has a translation, since any refusal may be stored as the reason for a failure."""
    # Django's JavaScriptCatalog reads the same attribute. There is no public way to list a catalog.
    patterns: Iterable[object] = trans_real.translation(language)._catalog.keys()  # type: ignore[attr-defined]
    return Phrases(*(str(pattern) for pattern in patterns if _is_sentence(pattern)))


def retold(text: str) -> str:
    """A stored sentence of the site's, in the reader's language. Whatever somebody added after it stays as it is."""
    language = get_language()
    if language == settings.LANGUAGE_CODE or not text:
        return text
    sentences = _sentences(language)
    whole = sentences.translate(text)
    parts = _FIRST_SENTENCE.fullmatch(text)
    return sentences.translate(parts[1]) + parts[2] if parts and whole == text else whole
