"""Finding the events, matches and entries that someone may see."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Membership
from accounts.services.access import directs, visible_clubs
from accounts.viewers import Viewer
from core.refusals import NotFound
from tournaments.models import Entry, Pairing, Tournament


def visible_tournaments(user: Viewer) -> QuerySet[Tournament]:
    """The events of public clubs, and of this person's own. One that a moderator hid is for members."""
    own_clubs = Membership.objects.filter(user=user.pk).values("club")
    shown = Tournament.objects.filter(Q(is_hidden=False) | Q(club__in=own_clubs))
    return shown.filter(club__in=visible_clubs(user)).select_related("club")


def find_tournament(user: Viewer, tournament_id: int) -> Tournament:
    """An event that this person may see."""
    tournament = visible_tournaments(user).filter(pk=tournament_id).first()
    if tournament is None:
        raise NotFound(_("There is no such tournament, or its club is private."))
    return tournament


def find_pairing(user: Viewer, pairing_id: int) -> Pairing:
    """A match that this person may see. Only directors see a draft's."""
    found = Pairing.objects.filter(pk=pairing_id, tournament__in=visible_tournaments(user))
    pairing = found.select_related("tournament__club", "round", "stage").first()
    if pairing is None or (pairing.round.is_draft and not directs(user, pairing.tournament.club)):
        raise NotFound(_("There is no such match."))
    return pairing


def find_entry(tournament: Tournament, entry_id: int) -> Entry:
    """One of an event's entries."""
    entry = tournament.entries.filter(pk=entry_id).first()
    if entry is None:
        raise NotFound(_("This tournament has no such entry."))
    return entry


def reread(pairing: Pairing, tournament: Tournament) -> Pairing:
    """The pairing as it is now that its tournament is locked."""
    fresh = tournament.pairings.select_related("round", "stage").filter(pk=pairing.pk).first()
    if fresh is None:
        raise NotFound(_("That match has been taken out of the draw."))
    return fresh
