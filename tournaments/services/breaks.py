"""A player's own break, in an event that people drop in to."""

from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Conflict, NotFound
from tournaments.models import Entry, Tournament
from tournaments.services import entries
from tournaments.services.entering import IN


def set_break(user: Viewer, tournament: Tournament, on: bool) -> Entry:
    """Begins or ends the break of this person's entry."""
    if not tournament.format_class.drop_in:
        raise Conflict(_("This event has no breaks. You can only withdraw."))
    own = tournament.entries.filter(
        status__in=IN, players__user=user.pk or 0, players__replaced=False
    ).first()
    if own is None:
        raise NotFound(_("You are not in this event."))
    status = Entry.Status.REGISTERED if on else Entry.Status.CHECKED_IN
    return entries.set_status(user, tournament, own.pk, status)
