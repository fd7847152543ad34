"""Which names look alike, by Unicode's table of confusable characters (UTS #39)."""

import hashlib
import re
import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

from core.text import visible

# The accents of Latin, Greek and Cyrillic, and the optional vowels of Hebrew and Arabic. Other marks spell.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u0591-\u05bd\u064b-\u0652\u200c\u200d]"
)
_SMALL_CAPITAL = re.compile(r"LATIN LETTER SMALL CAPITAL (\w)")
_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


@cache
def _prototypes() -> dict[int, str]:
    """The character that stands for each of its look-alikes."""
    prototypes = {}
    # The library lists every pair both ways round. A look-alike has one partner, which is its prototype.
    for written, partners in load("confusables.json").items():
        character = written.strip("\u200e")
        partner = partners[0]["c"].strip("\u200e")
        if len(character) == 1 and len(partners) == 1:
            prototypes[ord(character)] = partner
    for code, partner in list(prototypes.items()):
        if len(partner) == 1 and prototypes.get(ord(partner)) == chr(code) and code < ord(partner):
            del prototypes[code]
    for code in range(0x250, 0x1D30):
        capital = _SMALL_CAPITAL.fullmatch(unicodedata.name(chr(code), ""))
        if capital:
            prototypes[code] = capital[1]
    return prototypes


def skeleton(name: str) -> str:
    """What is left of a name without its case, its accents and the differences between look-alike letters."""
    text = visible(name)
    # A capital may look like one letter and its small form like another, so this takes a few passes.
    for _pass in range(3):
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
        text = text.translate(_prototypes()).casefold()
    # A capital I is an l, and case does not count.
    return text.replace("i", "l")


def likeness(name: str) -> str:
    """The skeleton's digest, which has one length and can outlive the name."""
    return hashlib.blake2b(skeleton(name).encode(), digest_size=16).hexdigest()


def likenesses(name: str) -> set[str]:
    """The likeness of a name in each case, since a Greek nu looks like N as a capital and like v otherwise."""
    return {likeness(form) for form in {name, name.lower(), name.upper(), name.title()}}


def bare_forms(name: str) -> set[str]:
    """A name's skeletons without spaces, signs or a closing number: "a.d.m.i.n 2" is as "admin"."""
    joined = "".join(_WORD.findall(visible(name)))
    stems = {joined, joined.rstrip("0123456789")} - {""}
    return {skeleton(form) for stem in stems for form in (stem, stem.upper())}


def bare_words(name: str) -> set[str]:
    """The bare forms of each word of a name, with "SiteAdmin" as two words."""
    return {form for word in _WORD.findall(_HUMP.sub(" ", visible(name))) for form in bare_forms(word)}
