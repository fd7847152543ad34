"""Blocks. The games app says what they mean at a table."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Block, User
from accounts.signals import person_blocked
from core.refusals import Conflict, Refusal


@transaction.atomic
def block(user: User, other: User) -> Block:
    """Keep `other` from the user's tables. Blocking twice changes nothing."""
    if user.pk == other.pk:
        raise Refusal(_("You cannot block yourself."))
    if user.blocks.exclude(blocked=other).count() >= limits.BLOCKS:
        raise Conflict(_("You have blocked %(most)d people. Unblock one first.") % {"most": limits.BLOCKS})
    found, is_new = Block.objects.get_or_create(blocker=user, blocked=other)
    if is_new:
        person_blocked.send(User, blocker=user, blocked=other)
    return found


def unblock(user: User, other: User) -> None:
    """Let `other` in again."""
    user.blocks.filter(blocked=other).delete()


def blocks_by(user_ids: Iterable[int | None], among: Iterable[int | None]) -> set[tuple[int, int]]:
    """Each `(blocker, blocked)` in which one of these accounts has blocked one of those."""
    blockers = set(user_ids) - {None}
    others = set(among) - {None}
    if len(blockers | others) < 2:
        return set()
    return set(
        Block.objects.filter(blocker__in=blockers, blocked__in=others).values_list("blocker", "blocked")
    )
