"""A director's announcements, which every open page of the event shows at once."""

from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, NotFound, Refusal
from core.text import visible
from tournaments import limits
from tournaments.models import Announcement, Tournament
from tournaments.services import audit, directing, locking


def announce(user: Viewer, tournament: Tournament, text: str) -> Announcement:
    """Puts one up. The newest one's words, sent again, change nothing."""
    require_director(user, tournament.club)
    text = visible(text)
    if not text:
        raise Refusal(_("An announcement cannot be empty."))
    if len(text) > limits.ANNOUNCEMENT_LENGTH:
        message = _("An announcement may have at most %(most)d characters.")
        raise Refusal(message % {"most": limits.ANNOUNCEMENT_LENGTH})
    with locking.holding(tournament.pk, advances=False) as locked:
        already_up = list(locked.announcements.all())
        if already_up and already_up[0].text == text:
            return already_up[0]
        if len(already_up) >= limits.ANNOUNCEMENTS:
            message = _("An event shows at most %(most)d announcements. Take one down first.")
            raise Conflict(message % {"most": limits.ANNOUNCEMENTS})
        audit.note(locked, user, "announced", text=text)
        announcement = locked.announcements.create(text=text)
    if tournament.is_online:
        # Its players are at their tables, and not on the event's pages.
        with suppress(Conflict):  # no table is open
            directing.tell_all(user, tournament, text)
    return announcement


def take_down(user: Viewer, tournament: Tournament, announcement_id: int) -> None:
    """Takes one off every page. The log keeps its words."""
    require_director(user, tournament.club)
    with locking.holding(tournament.pk, advances=False) as locked:
        announcement = locked.announcements.filter(pk=announcement_id).first()
        if announcement is None:
            raise NotFound(_("This tournament has no such announcement."))
        audit.note(locked, user, "unannounced", text=announcement.text)
        announcement.delete()
