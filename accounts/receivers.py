"""Ending sign-ins and their sockets, and this app's part in exporting and deleting an account."""

from typing import Any

from allauth.account.signals import password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language_from_request

from accounts.models import ApiToken, Membership, User
from accounts.services import sign_ins
from accounts.services.account import revoke_tokens, set_language
from accounts.services.members import is_last_director, lock
from accounts.signals import account_deleting, account_exporting
from accounts.site_names import ANONYMOUS
from core.languages import is_spoken


@receiver(post_save, sender=User)
def account_saved(instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """A new password or a deactivation ends sign-ins."""
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        sign_ins.recheck(instance.pk)


@receiver(post_delete, sender=User)
def account_deleted(instance: User, **kwargs: Any) -> None:
    """A deleted account keeps no socket."""
    sign_ins.recheck(instance.pk)


@receiver(post_delete, sender=ApiToken)
def token_revoked(instance: ApiToken, **kwargs: Any) -> None:
    """A revoked token keeps no socket."""
    sign_ins.recheck(instance.user_id)


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **kwargs: Any) -> None:
    """Signing out deletes the session. One that had expired has lost its sockets already."""
    if instance.expire_date > timezone.now() and (user_id := sign_ins.owner_of(instance)):
        sign_ins.recheck(user_id)


@receiver(user_logged_in)
def keep_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Note the browser's language. One that was picked before signing in goes to an account that has none."""
    own = get_language_from_request(request)
    if own != (user.browser_language or settings.LANGUAGE_CODE):
        user.browser_language = own
        user.save(update_fields=["browser_language"])
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if is_spoken(picked) and not user.language:
        set_language(user, picked)


@receiver(password_reset)
def revoke_after_reset(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have made a token."""
    revoked = revoke_tokens(user)
    if revoked:
        messages.info(request, revoked)


@receiver(account_deleting)
def leave_moderators_log(user: User, **kwargs: Any) -> None:
    """What moderators did stays, without the account's names and words."""
    user.acts_on.update(label=ANONYMOUS, before={}, after={})


@receiver(account_exporting)
def export_memberships(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    """Add the account's clubs to its export."""
    export["clubs"] = [
        {"id": own.club.pk, "name": own.club.name, "role": own.role, "joined_at": own.joined_at.isoformat()}
        for own in user.memberships.select_related("club")
    ]


@receiver(account_deleting)
def hand_over_clubs(user: User, **kwargs: Any) -> None:
    """A last director's club passes to its longest-standing member. With none, its results just stay."""
    for own in user.memberships.select_related("club").order_by("club_id"):
        lock(own.club)
        heir = own.club.memberships.filter(user__is_guest=False).exclude(user=user).order_by("id").first()
        if heir and is_last_director(own):
            heir.role = Membership.Role.DIRECTOR
            heir.save()
        own.delete()
