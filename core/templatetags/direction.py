"""Filters for users' text where `<bdi>` cannot go: in a title, an option, an attribute or a finished sentence.

They are built in, so no template loads them.
"""

from django import template

from core.direction import apart, names_apart

register = template.Library()
register.filter(apart)
register.filter(names_apart)
