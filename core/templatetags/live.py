"""The two tags that a `LiveView`'s template needs."""

import time

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core.live.regions import BLANK_TOKEN

# With its quotes, which no user's text can hold unescaped.
TOKEN_FIELD = 'name="csrfmiddlewaretoken" value="{}"'

register = template.Library()


@register.simple_tag(takes_context=True)
def live_socket(context: template.Context, otherwise: str = "") -> SafeString:
    """Attributes, for any one element, that keep the page current. A plain view's page follows `otherwise`."""
    live = context.get("live") or {"socket": otherwise, "has": "{}"}
    attributes = 'data-live-socket="{}" data-live-has="{}" data-live-now="{}"'
    return format_html(attributes, live["socket"], live["has"], time.time())


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str) -> SafeString:
    """The view's drawing of the template `name`. On a plain view's page, it is the same as `include`."""
    live = context.get("live")
    if not live:
        assert context.template
        return context.template.engine.get_template(name).render(context)
    html = live["drawings"][name].html
    return mark_safe(html.replace(TOKEN_FIELD.format(BLANK_TOKEN), TOKEN_FIELD.format(context["csrf_token"])))
