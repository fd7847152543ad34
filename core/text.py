"""Tidying the text that people type."""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.refusals import Refusal

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Control characters, and the direction overrides that would reorder the text around a name.
_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def tidy(text: str) -> str:
    """One line, in one Unicode form, with single spaces and nothing invisible."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def clean_name(text: str, limit: int) -> str:
    name = tidy(text)
    if not name:
        raise Refusal(_("A name cannot be empty."))
    if len(name) > limit:
        raise Refusal(_("A name may have at most %(limit)d characters.") % {"limit": limit})
    return name


def searchable(text: str) -> str:
    """Without case or accents, so that "zoe" finds "Zoë"."""
    return "".join(
        one for one in unicodedata.normalize("NFKD", tidy(text)) if not unicodedata.combining(one)
    ).casefold()
