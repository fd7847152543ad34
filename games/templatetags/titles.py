"""A filter for the stored title of a table or a match."""

from django import template

from games.titles import shown_title

register = template.Library()
register.filter(shown_title)
