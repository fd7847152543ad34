"""What a team is called in a sentence. In a match between bots, both of its seats have one name."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.site_names import shown_name


def names_in_team(names: Sequence[str], team: int) -> int:
    """1 or 2, for a verb to agree with."""
    return len({names[team], names[team + 2]})


def team_name(names: Sequence[str], team: int) -> str:
    """Both partners' names, or the one that they share."""
    if names_in_team(names, team) == 1:
        return shown_name(names[team])
    return _("%(one)s & %(other)s") % {"one": shown_name(names[team]), "other": shown_name(names[team + 2])}
