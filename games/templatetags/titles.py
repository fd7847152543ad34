"""A filter for the stored title of a table or a match."""

from django import template

from core.direction import names_apart
from games import titles

register = template.Library()


@register.filter
def shown_title(title: str) -> str:
    """In the reader's language. The event's name, before the last colon, may run the other way."""
    event = title.rpartition(": ")[0]
    return names_apart(titles.shown_title(title), [event])
