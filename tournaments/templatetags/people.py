"""Notices of what awaits someone's answer, for the pages that they are likely to be on."""

from typing import Any

from django import template

from accounts.models import Club
from accounts.viewers import Viewer
from tournaments.services.linking import open_claims
from tournaments.services.partners import invitations_of

MOST_SHOWN = 3

register = template.Library()


@register.inclusion_tag("tournaments/parts/invitations.html")
def partner_invitations(user: Viewer) -> dict[str, Any]:
    """A notice for each event in which this account has been asked to play."""
    return {"places": invitations_of(user).order_by("-pk")[:MOST_SHOWN] if user.pk else []}


@register.inclusion_tag("tournaments/parts/claims.html")
def claims_waiting(club: Club) -> dict[str, Any]:
    """For a director: a notice that there are claims to answer."""
    return {"club": club, "count": open_claims(club).count()}
