"""Making, changing and deleting a club."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Club, Membership, User
from accounts.services.access import require_director
from accounts.services.names import refuse_removed
from core.ratelimit import spend
from core.refusals import Conflict, Forbidden, Refusal
from core.text import clean_name


@cache
def time_zones() -> list[str]:
    """The names of the zones that a club may choose."""
    return sorted(available_timezones() - {"localtime", "Factory"})


@transaction.atomic
def create_club(user: User, **settings: Any) -> Club:
    """Make a club, with `user` as its director."""
    if user.is_guest:
        raise Forbidden(_("A guest cannot direct a club. Keep your account first, on your account page."))
    spend(f"club:{user.pk}", limits.CLUBS_AN_HOUR, 3600)
    club = _save(Club(), settings)
    Membership.objects.create(club=club, user=user, role=Membership.Role.DIRECTOR)
    return club


def change_club(user: User, club: Club, **settings: Any) -> Club:
    """Change a club's settings, as its director."""
    require_director(user, club)
    if club.is_hidden:
        raise Conflict(_("A moderator has hidden this club, so its settings cannot change."), code="hidden")
    if "name" in settings:
        refuse_removed("club", settings["name"], subject_id=club.pk)
    return _save(club, settings)


def delete_club(user: User, club: Club) -> None:
    """Delete a club and all its events, as its director."""
    require_director(user, club)
    club.delete()


def _save(club: Club, settings: dict[str, Any]) -> Club:
    for name, value in settings.items():
        setattr(club, name, value)
    club.name = clean_name(club.name, limits.CLUB_NAME_LENGTH)
    if club.time_zone not in time_zones():
        raise Refusal(
            _("“%(zone)s” is not a time zone. Use a name such as Europe/London.") % {"zone": club.time_zone}
        )
    # Only what was given, so that a change to another setting at the same instant holds too.
    club.save(update_fields=list(settings) if club.pk else None)
    return club
