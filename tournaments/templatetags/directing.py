"""The tag that puts an event's live tables on a director's page."""

from django import template
from django.urls import reverse

from tournaments.models import Pairing, Tournament
from tournaments.views.directing import LiveTablesView

register = template.Library()


@register.simple_tag(takes_context=True)
def live_tables(context: template.Context, tournament: Tournament, pairing: Pairing | None = None) -> str:
    """All the tables, or one. It keeps itself current, so it belongs outside the page's own live elements."""
    request = context["request"]
    if not tournament.is_online or not context["directs"] or "X-Live-Refresh" in request.headers:
        return ""
    address = reverse("tournaments:live-tables", args=[tournament.pk])
    query = f"match={pairing.pk}" if pairing else ""
    return LiveTablesView.as_part(request, address, query, tournament_id=tournament.pk)
