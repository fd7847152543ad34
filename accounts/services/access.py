"""Who directs, belongs to and may see a club. A site administrator has no special power here."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Club, Membership
from accounts.viewers import Viewer
from core.refusals import Forbidden, NotFound

SCORING_ROLES = (Membership.Role.DIRECTOR, Membership.Role.SCORER)


def role_in(user: Viewer, club: Club) -> str | None:
    """The user's role in the club, or None."""
    if not user.is_authenticated:
        return None
    return Membership.objects.filter(club=club, user=user).values_list("role", flat=True).first()


def directs(user: Viewer, club: Club) -> bool:
    """Whether the user is one of the club's directors."""
    return role_in(user, club) == Membership.Role.DIRECTOR


def scores_for(user: Viewer, club: Club) -> bool:
    """Whether the user may enter the club's results: a scorer, or a director."""
    return role_in(user, club) in SCORING_ROLES


def belongs_to(user: Viewer, club: Club) -> bool:
    """Whether the user is in the club, in any role."""
    return role_in(user, club) is not None


def may_see(user: Viewer, club: Club) -> bool:
    """Whether the club is public, or the user's own."""
    return club.is_public or belongs_to(user, club)


def require_director(user: Viewer, club: Club) -> None:
    """Refuse anyone who does not direct the club."""
    if not directs(user, club):
        raise Forbidden(_("Only a director of this club may do that."))


def require_scorer(user: Viewer, club: Club) -> None:
    """Refuse anyone who may not enter the club's results."""
    if not scores_for(user, club):
        raise Forbidden(_("Only a director or a scorer of this club may do that."))


def visible_clubs(user: Viewer) -> QuerySet[Club]:
    """The public clubs, and the user's own."""
    if not user.is_authenticated:
        return Club.objects.filter(is_public=True)
    own = Membership.objects.filter(user=user).values("club")
    return Club.objects.filter(Q(is_public=True) | Q(pk__in=own))


def directed_clubs(user: Viewer) -> QuerySet[Club]:
    """The clubs that the user directs."""
    if not user.is_authenticated:
        return Club.objects.none()
    return Club.objects.filter(memberships__user=user, memberships__role=Membership.Role.DIRECTOR)


def find_club(user: Viewer, club_id: int) -> Club:
    """A private club is as absent to an outsider as one that never was."""
    club = visible_clubs(user).filter(pk=club_id).first()
    if club is None:
        raise NotFound(_("There is no such club, or it is private."))
    return club
