"""The names that the site gives to those who have none of their own. They are stored in English."""

from django.utils.translation import gettext_noop

from core.stored_text import Phrases

GUEST = gettext_noop("Guest")
# What stands in results for the name of a deleted account.
ANONYMOUS = gettext_noop("Former player")
DELETED_BOT = gettext_noop("Deleted bot")
HIDDEN_PLAYER = gettext_noop("Hidden player %(number)d")
BOT_IN_SEAT = gettext_noop("%(bot)s (seat %(seat)d)")
PLAYER_OF_ENTRY = gettext_noop("%(entry)s (player %(player)d)")

_NAMES = Phrases(
    GUEST,
    ANONYMOUS,
    DELETED_BOT,
    HIDDEN_PLAYER,
    BOT_IN_SEAT,
    PLAYER_OF_ENTRY,
    gettext_noop("%(name)s (guest)"),
)


def shown_name(name: str) -> str:
    """A stored name, in the reader's language if the site made it up. It may be a pair's."""
    return " & ".join(map(_NAMES.translate, name.split(" & ")))
