"""Links to report something, and what the header tells a moderator."""

from typing import Any

from django import template

from accounts.models import User
from accounts.moderation.reports import queue_for
from accounts.viewers import Viewer

register = template.Library()


@register.inclusion_tag("moderation/links.html", takes_context=True)
def report_link(context: template.Context, kind: str, subject_id: int, words: str) -> dict[str, Any]:
    """A quiet link with which to report a subject. A moderator also gets one to act on it."""
    return {"kind": kind, "subject_id": subject_id, "words": words, "user": context.get("user")}


@register.filter
def blocked_ids(user: Viewer) -> list[int]:
    """The ids of the accounts that the viewer has blocked."""
    return list(user.blocks.values_list("blocked", flat=True)) if isinstance(user, User) else []


@register.filter
def cases_waiting(moderator: User) -> int:
    """How many subjects have open reports."""
    return queue_for(moderator).count()
