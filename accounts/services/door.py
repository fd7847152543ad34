"""Who is let in: the operator's choices about sign-up and guests, and invitations to the site."""

from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Act, SiteInvitation
from accounts.models.club import Invitation
from accounts.moderation import suspensions
from accounts.moderation.reports import require_moderator
from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden, NotFound
from core.text import visible

SESSION_ENTRY = "invitation"


class Door:
    """What pages need to know of who may come in. Templates have it as `door`."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.guests = settings.GUESTS
        self.uploads = settings.UPLOADS

    @cached_property
    def suspension(self) -> Act | None:
        """The suspension that signed this browser out."""
        # A live page's regions are drawn for nobody, with no user or session.
        return suspensions.suspension_in(self._request) if hasattr(self._request, "user") else None

    @property
    def sign_in_first(self) -> bool:
        """Whether this visitor is not signed in, and cannot become a guest."""
        return not self._request.user.is_authenticated and (not settings.GUESTS or bool(self.suspension))

    @cached_property
    def sign_up(self) -> bool:
        """Whether this visitor may make an account."""
        return may_sign_up(self._request)


def door(request: HttpRequest) -> dict[str, Door]:
    """The context processor that gives templates their `door`."""
    return {"door": Door(request)}


def require_guests(request: HttpRequest) -> None:
    """Refuse a browser that may not become a guest."""
    _refuse_suspended(request)
    if not settings.GUESTS:
        raise Forbidden(_("This site has no guests. Sign in first."), code="guests_off")


def may_sign_up(request: HttpRequest) -> bool:
    """Whether sign-up is open, or this browser has opened an invitation to the site or to a club."""
    if suspensions.suspension_in(request):
        return False
    if not settings.INVITATION_ONLY:
        return True
    key = request.session.get(SESSION_ENTRY, "")
    return _open_invitations().filter(key=key).exists() or _opens_a_club(key)


def admit(request: HttpRequest) -> None:
    """Refuse a new account that may not be made, or use up its invitation. Call it in the account's transaction."""
    _refuse_suspended(request)
    if not settings.INVITATION_ONLY:
        return
    key = request.session.get(SESSION_ENTRY, "")
    used = _open_invitations().filter(key=key).delete()[0]
    if not (used or _opens_a_club(key)):
        raise Forbidden(_("Accounts on this site are by invitation. Ask for a link."), code="invitation_only")


def remember_invitation(request: HttpRequest, key: str) -> None:
    """Note that this browser has opened an invitation, to the site or to a club."""
    if settings.INVITATION_ONLY:
        request.session[SESSION_ENTRY] = key


def find_invitation(key: str) -> SiteInvitation:
    """The invitation behind a link, if it still works."""
    invitation = _open_invitations().filter(key=key).first()
    if invitation is None:
        raise NotFound(_("This invitation has been used, cancelled or has run out. Ask for a new one."))
    return invitation


def invitations_for(user: Viewer) -> QuerySet[SiteInvitation]:
    """The invitations that still work, for a moderator."""
    require_moderator(user)
    return _open_invitations()


@transaction.atomic
def invite(user: Viewer, note: str = "") -> SiteInvitation:
    """Make a link with which one person can make an account. `note` says whom it is for."""
    moderator = require_moderator(user)
    if _open_invitations().count() >= limits.OPEN_SITE_INVITATIONS:
        raise Conflict(
            _("The site may have %(most)d open invitations. Cancel one first.")
            % {"most": limits.OPEN_SITE_INVITATIONS}
        )
    now = timezone.now()
    SiteInvitation.objects.filter(expires_at__lte=now).delete()
    return SiteInvitation.objects.create(
        made_by=moderator,
        note=visible(note[: limits.NAME_LENGTH])[: limits.NAME_LENGTH],
        expires_at=now + timedelta(days=limits.INVITATION_DAYS),
    )


def _open_invitations() -> QuerySet[SiteInvitation]:
    return SiteInvitation.objects.filter(expires_at__gt=timezone.now(), made_by__is_active=True)


def _opens_a_club(key: str) -> bool:
    return Invitation.objects.filter(key=key, expires_at__gt=timezone.now(), made_by__is_active=True).exists()


def _refuse_suspended(request: HttpRequest) -> None:
    suspension = suspensions.suspension_in(request)
    if suspension:
        raise Forbidden(suspensions.explain(suspension), code="suspended")
