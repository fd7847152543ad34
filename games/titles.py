"""The titles that the site gives to tables and matches. They are stored in English."""

from django.utils.translation import gettext_noop

from core.stored_text import Phrases

LESSON = gettext_noop("Your first deal")
LADDER = gettext_noop("Ladder")
CHALLENGE = gettext_noop("Challenge")
ROUND = gettext_noop("%(event)s: round %(round)d")
TABLE = gettext_noop("%(event)s: table %(table)d")
ROUND_AND_TABLE = gettext_noop("%(event)s: round %(round)d, table %(table)d")

_TITLES = Phrases(LESSON, LADDER, CHALLENGE, ROUND, TABLE, ROUND_AND_TABLE)


def shown_title(title: str) -> str:
    """A stored title in the reader's language."""
    return _TITLES.translate(title)
