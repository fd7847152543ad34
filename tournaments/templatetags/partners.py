"""Tells someone of an invitation to partner, on pages other than its event's."""

from typing import Any

from django import template

from accounts.viewers import Viewer
from tournaments.services.partners import invitations_of

MOST_SHOWN = 3

register = template.Library()


@register.inclusion_tag("tournaments/parts/invitations.html")
def partner_invitations(user: Viewer) -> dict[str, Any]:
    """A notice for each event in which this account has been asked to play."""
    return {"places": invitations_of(user).order_by("-pk")[:MOST_SHOWN] if user.pk else []}
