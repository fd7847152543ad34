"""The list of a table's people."""

from collections.abc import Iterable
from typing import Any

from django import template

from games.tables.machine.state import SeatState

register = template.Library()


@register.inclusion_tag("games/table/people.html", takes_context=True)
def other_people(context: template.Context, seats: Iterable[SeatState]) -> dict[str, Any]:
    """Links by which the reader can report or block whoever else has a seat."""
    return {"others": [seat for seat in seats if seat.user_id not in (None, context["user"].pk)]}
