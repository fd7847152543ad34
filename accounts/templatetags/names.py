"""A filter for names that the site may have made up."""

from django import template

from accounts.site_names import shown_name

register = template.Library()
register.filter(shown_name)
