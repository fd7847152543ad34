"""Tidying the text that people type."""

import unicodedata

import regex  # type: ignore[import-untyped, unused-ignore]
from django.utils.translation import gettext as _

from core.refusals import Refusal

# Composing letters with their accents shortens a text to a quarter at most.
_MOST_PARTS_A_LETTER = 4

_UNSTORABLE = regex.compile("[\0\ud800-\udfff]")
# Control characters, and the direction overrides that would reorder the text around a name.
_CONTROLS = regex.compile(
    "[\0-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]+"
)
# Normalising takes the square of a run's length. No language needs over 30 marks on a letter (UAX #15).
_PILED_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")

# Letters and signs that are drawn as a gap: Hangul fillers, the empty Braille cell, and their like.
_BLANKS = regex.compile(r"[\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]")
_JOINER_RUNS = regex.compile(r"([\u200c\u200d])[\u200c\u200d]+")
# Each pattern below drops what it matches, except for its group `needed`.
_IGNORABLES = regex.compile(
    r"""
    (?P<needed>
        [\u200c\u200d]                                      # joiners are judged next
        # A picture drawn as emoji or as text, and a keycap.
      | (?<=\p{Extended_Pictographic}) (?<![\p{Emoji_Presentation}--[\x00-\uffff]]) \ufe0f
      | (?<=\p{Extended_Pictographic}) \ufe0e
      | (?<=[0-9\#*]) \ufe0f (?=\u20e3)
        # The flags of England, Scotland and Wales.
      | \U0001f3f4 \U000e0067 \U000e0062
        (?: \U000e0065\U000e006e\U000e0067 | \U000e0073\U000e0063\U000e0074 | \U000e0077\U000e006c\U000e0073 )
        \U000e007f
        # The form of a Han character or Mongolian letter that a family writes its name with.
      | (?<=\p{Unified_Ideograph}) [\ufe00-\ufe02\U000e0100-\U000e01ef]
      | (?<=[\p{Script=Mongolian}&&\p{L}]) [\u180b-\u180f]
    )
    | [\p{Default_Ignorable_Code_Point}\ufff9-\ufffb\U00013430-\U0001343f]
    """,
    regex.VERBOSE | regex.V1,
)
_JOINERS = regex.compile(
    r"""
    (?=[\u200c\u200d])
    (?:
      (?P<needed>
          # Persian and its kin: parting two letters that would join, or joining one that would not.
          (?<=[\p{jt=D}\p{jt=L}]\p{jt=T}*) \u200c (?=\p{jt=T}*[\p{jt=D}\p{jt=R}])
        | (?<=[\p{jt=D}\p{jt=L}]\p{jt=T}*) \u200d (?!\p{jt=T}*[\p{jt=D}\p{jt=R}])
          # Indic scripts: choosing the form of a consonant beside a virama.
        | (?<=\p{ccc=Virama}) (?: \u200d | \u200c (?=\p{L}) )
        | (?<=\p{L}) \u200d (?=\p{ccc=Virama})
          # Several emoji drawn as one.
        | (?<=\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?) \u200d (?=\p{Extended_Pictographic})
      )
      | .
    )
    """,
    regex.VERBOSE | regex.V1,
)
_ONLY_MARKS = regex.compile(r"[\p{M}\u200c\u200d ]*")

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032\uff07\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014", "-")
)
# Unicode does not take these letters apart into a plain one and its accent.
_BARE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"'": "", "-": " "}
)


def is_storable(text: str) -> bool:
    """Whether every database can hold it."""
    return not _UNSTORABLE.search(text)


def tidy(text: str) -> str:
    """One line, in one Unicode form, with single spaces and no control characters."""
    plain = _one_line(_CONTROLS.sub("", _one_line(text)))
    return unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", plain))


def visible(text: str) -> str:
    """Tidied, and without any character that changes nothing that a reader sees."""
    text = tidy(text)
    if text.isascii():
        return text
    text = _BLANKS.sub(" ", text)
    text = _IGNORABLES.sub(r"\g<needed>", text)
    text = _JOINER_RUNS.sub(r"\1", text)
    text = _JOINERS.sub(r"\g<needed>", text)
    return "" if _ONLY_MARKS.fullmatch(text) else tidy(text)


def clean_name(text: str, limit: int) -> str:
    """A name as it is stored. Refuses one that shows nothing, or has more than `limit` characters."""
    too_long = len(_one_line(text)) > limit * _MOST_PARTS_A_LETTER
    name = "" if too_long else visible(text)
    if too_long or len(name) > limit:
        raise Refusal(_("A name may have at most %(limit)d characters.") % {"limit": limit})
    if not name:
        raise Refusal(_("A name cannot be empty."))
    return name


def spellings(name: str) -> list[str]:
    """What to look a name up by, in order. One stored by version 1.0 may hold invisible characters."""
    return list(dict.fromkeys([tidy(name), visible(name)]))


def plain_spelling(text: str) -> str:
    """Without case, and with one kind of apostrophe and of hyphen, which differ from keyboard to keyboard."""
    return visible(text).translate(_PLAIN_MARKS).casefold()


def searchable(text: str) -> str:
    """Without case, accents or apostrophes, so that "zoe" finds "Zoë", and without joiners, which few type."""
    letters = unicodedata.normalize("NFKD", plain_spelling(text))
    kept = (one for one in letters if not unicodedata.combining(one) and one not in "\u200c\u200d")
    return _one_line("".join(kept).casefold().translate(_BARE_LETTERS))


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters, for a message that quotes what was sent. The middle is left out."""
    if len(text) <= limit:
        return text
    half = (limit - 1) // 2
    return f"{text[:half]}…{text[-half:]}"


def initial(name: str) -> str:
    """Its first letter, as a capital. An Uyghur vowel comes with the sign that always stands before it."""
    is_carried = name.startswith("\N{ARABIC LETTER YEH WITH HAMZA ABOVE}")
    return name[: 2 if is_carried else 1].upper()


def _one_line(text: str) -> str:
    return " ".join(text.split())
