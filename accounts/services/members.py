"""Who is in a club: invitations, roles and leaving."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Club, Membership, User
from accounts.models.club import Invitation
from accounts.services.access import belongs_to, require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden, NotFound, Refusal

Role = Membership.Role
# Each may do all that those before it may.
RANKS: list[str] = [Role.MEMBER, Role.SCORER, Role.DIRECTOR]


def members_of(user: Viewer, club: Club) -> QuerySet[Membership]:
    """A club's members, for one of them."""
    if not belongs_to(user, club):
        raise Forbidden(_("Only its members may see who is in a club."))
    return club.memberships.select_related("user")


def open_invitations(user: Viewer, club: Club) -> QuerySet[Invitation]:
    """The invitations that still work, for a director."""
    require_director(user, club)
    return club.invitations.filter(expires_at__gt=timezone.now())


@transaction.atomic
def invite(user: User, club: Club, role: str = Role.MEMBER) -> Invitation:
    """Make a link that admits people in `role`."""
    lock(club)
    if open_invitations(user, club).count() >= limits.OPEN_INVITATIONS:
        raise Conflict(
            _("A club may have %(most)d open invitations. Cancel one first.")
            % {"most": limits.OPEN_INVITATIONS}
        )
    now = timezone.now()
    club.invitations.filter(expires_at__lte=now).delete()
    expires_at = now + timedelta(days=limits.INVITATION_DAYS)
    return club.invitations.create(made_by=user, role=_known(role), expires_at=expires_at)


def cancel_invitation(user: User, club: Club, invitation_id: int) -> None:
    """Stop a link from working."""
    open_invitations(user, club).filter(pk=invitation_id).delete()


def find_invitation(key: str) -> Invitation:
    """The invitation behind a link, if it still works."""
    invitation = Invitation.objects.filter(key=key, expires_at__gt=timezone.now()).first()
    if invitation is None:
        raise NotFound(_("This invitation has been used, cancelled or has run out. Ask for a new one."))
    return invitation


@transaction.atomic
def accept_invitation(user: User, key: str) -> Membership:
    """Join the club. Accepting twice changes nothing, and no link lowers a role."""
    lock(find_invitation(key).club)
    invitation = find_invitation(key)  # again: someone may have used it while we waited for the lock
    membership, _new = Membership.objects.get_or_create(club=invitation.club, user=user)
    if RANKS.index(invitation.role) > RANKS.index(membership.role):
        _give_role(membership, invitation.role)
        invitation.delete()
    return membership


@transaction.atomic
def set_role(user: User, club: Club, membership_id: int, role: str) -> Membership:
    """Change a member's role. One director must stay."""
    lock(club)
    require_director(user, club)
    membership = _find_member(club, membership_id)
    if _known(role) != Role.DIRECTOR:
        _step_down(membership)
    _give_role(membership, role)
    return membership


@transaction.atomic
def remove_member(user: User, club: Club, membership_id: int) -> None:
    """A director may remove anyone, and anyone may leave."""
    lock(club)
    if not club.memberships.filter(pk=membership_id, user=user).exists():
        require_director(user, club)
    membership = _find_member(club, membership_id)
    _step_down(membership)
    membership.delete()


def lock(club: Club) -> None:
    """Two directors who step down at once must not each count on the other staying."""
    # With `no_key`, whoever holds one of its events can still commit a row that points to the club.
    Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first()


def is_last_director(membership: Membership) -> bool:
    """Whether the club would have no director without this member."""
    others = Membership.objects.filter(club=membership.club_id, role=Role.DIRECTOR).exclude(pk=membership.pk)
    return membership.is_director and not others.exists()


def _known(role: str) -> str:
    if role not in Role.values:
        raise Refusal(_("A role is “director”, “scorer” or “member”."))
    return role


def _find_member(club: Club, membership_id: int) -> Membership:
    membership = club.memberships.filter(pk=membership_id).first()
    if membership is None:
        raise NotFound(_("That person is not in this club."))
    return membership


def _give_role(membership: Membership, role: str) -> None:
    if role == Role.DIRECTOR and membership.user.is_guest:
        raise Refusal(_("A guest cannot direct a club. They must keep their account first."))
    membership.role = role
    membership.save()


def _step_down(membership: Membership) -> None:
    if is_last_director(membership):
        raise Conflict(_("A club needs a director. Make someone else one first."))
    # Otherwise a former director could let themselves back in with a link they had seen.
    if membership.is_director:
        membership.club.invitations.exclude(role=Role.MEMBER).delete()
        membership.club.invitations.filter(made_by=membership.user).delete()
