from django import template
from django.utils.html import format_html

from games.services.luck import in_fives

register = template.Library()
register.filter(in_fives)


@register.filter
def signed(points: float) -> str:
    """Whole points with their sign, which stays on the left in any language."""
    whole = round(points)
    sign = "+" if whole > 0 else "\N{MINUS SIGN}" if whole < 0 else ""
    return format_html('<bdi dir="ltr">{}{}</bdi>', sign, abs(whole))
