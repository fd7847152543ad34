"""The clubs' part in exporting and deleting an account."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Membership, User
from accounts.services.members import is_last_director, lock
from accounts.signals import account_deleting, account_exporting


@receiver(account_exporting)
def export_memberships(user: User, export: dict[str, Any], **kwargs: Any) -> None:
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
