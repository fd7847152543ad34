"""What a suspension or a mute does, and how its subject is told."""

from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Act, User
from accounts.services import sign_ins
from accounts.signals import suspension_changed
from core.refusals import Forbidden

# All that is left in a suspended account's sessions: its id.
SESSION_ENTRY = "suspended_account"


def begin(user: User) -> None:
    """Shut an account out. A guest's session is their only key, so it is kept for when this is lifted."""
    expires_at = timezone.now() + timedelta(days=limits.SUSPENDED_BROWSER_DAYS)
    for key in sign_ins.deactivate(user, keep_sessions=user.is_guest):
        Session.objects.save(key, {SESSION_ENTRY: user.pk}, expires_at)
    suspension_changed.send(User, user=user)


def end(user: User) -> None:
    """Let an account in again."""
    user.is_active = True
    user.save(update_fields=["is_active"])
    suspension_changed.send(User, user=user)


def suspension_of(user_id: int) -> Act | None:
    """The act by which an account is suspended, if it is."""
    return Act.objects.in_force().filter(account=user_id, action=Act.Action.SUSPEND).first()


def suspension_in(request: HttpRequest) -> Act | None:
    """The suspension that signed this browser out, while it lasts."""
    if request.user.is_authenticated:
        return None
    user_id = request.session.get(SESSION_ENTRY) or request.session.get(SESSION_KEY)
    return suspension_of(int(user_id)) if user_id else None


def explain(suspension: Act) -> str:
    """What its subject is told."""
    return _("A moderator has suspended this account. The reason given: %(reason)s") % {
        "reason": suspension.reason
    }


def require_voice(user: User) -> None:
    """Refuse someone who is muted, and say why and for how long."""
    mute = user.acts_on.in_force().filter(action=Act.Action.MUTE).first()
    if mute is None:
        return
    message = _("A moderator has muted you. The reason given: %(reason)s")
    if mute.until:
        message = _("A moderator has muted you for another %(time)s. The reason given: %(reason)s")
    time_left = timeuntil(mute.until) if mute.until else ""
    raise Forbidden(message % {"reason": mute.reason, "time": time_left}, code="muted")
