"""A language in which every marked text has no ASCII letter, so that any word left in a page was never marked."""

import re
from html.parser import HTMLParser
from string import ascii_letters

from django.utils.translation.trans_real import DjangoTranslation

# It has decimal commas, and a code of its own, so that nothing cached in it is seen by another test.
LANGUAGE = "es-ar"
KEPT = re.compile(r"(%(?:\(\w+\))?[-+#0-9.]*[a-z%]|\{\w*\}|<[^<>]*>|&\w+;)")
WIDE = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
WORD = re.compile(r"(?<![\w/@.=-])[A-Za-z]{2,}(?![\w/@=-]|://)")
DECIMAL_COMMA = re.compile(r"\d,\d")
# Attributes that a person reads or hears. All others are for the browser.
SPOKEN = {"title", "alt", "placeholder", "aria-label", "aria-valuetext", "data-confirm", "label"}
SILENT = {"script", "style", "code", "pre", "kbd", "textarea"}
VOID = {"input", "img", "br", "hr", "meta", "link", "col", "wbr"}


def disguised(text):
    """The text in full-width letters, with its placeholders and tags as they were."""
    pieces = KEPT.split(text.rpartition("\x04")[2])
    return "".join(piece if number % 2 else piece.translate(WIDE) for number, piece in enumerate(pieces))


def install(settings, monkeypatch):
    """Makes it one of the site's languages."""
    settings.LANGUAGES = [*settings.LANGUAGES, (LANGUAGE, "")]
    gettext, ngettext = DjangoTranslation.gettext, DjangoTranslation.ngettext

    def singular(self, text):
        return disguised(text) if self.language() == LANGUAGE else gettext(self, text)

    def plural(self, one, many, count):
        if self.language() == LANGUAGE:
            return disguised(one if count == 1 else many)
        return ngettext(self, one, many, count)

    monkeypatch.setattr(DjangoTranslation, "gettext", singular)
    monkeypatch.setattr(DjangoTranslation, "ngettext", plural)


class Reading(HTMLParser):
    """What a page says outside its parts in another language, where it leads, and its decimal commas in markup."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.links = []
        self.commas = []
        self._open = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        values = {name: value or "" for name, value in attrs}
        is_silent = self._is_silent or tag in SILENT or values.get("lang", LANGUAGE) != LANGUAGE
        if not is_silent:
            self.texts += [values[name] for name in SPOKEN & values.keys()]
        if tag == "a" and values.get("href"):
            self.links.append(values["href"])
        for_browser = values.keys() - SPOKEN - {"points", "d", "src", "content"}
        self.commas += [
            f"{tag} {name}={values[name]}" for name in for_browser if DECIMAL_COMMA.search(values[name])
        ]
        if tag not in VOID:
            self._open.append((tag, is_silent))

    def handle_endtag(self, tag):
        if any(name == tag for name, _is_silent in self._open):
            while self._open.pop()[0] != tag:
                pass

    def handle_data(self, data):
        if not self._is_silent:
            self.texts.append(data)

    @property
    def _is_silent(self):
        return bool(self._open) and self._open[-1][1]

    @property
    def words(self):
        """Each word in ASCII letters, with the text in which it stands."""
        return {word: " ".join(text.split())[:80] for text in self.texts for word in WORD.findall(text)}
