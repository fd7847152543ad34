"""The fields by which a form that seats someone also adds to the first shuffle."""

from django import template

from games.services.promises import new_promise

register = template.Library()


@register.inclusion_tag("games/pages/shuffle_fields.html")
def shuffle_fields(commitment: str = "") -> dict[str, str]:
    """Give the table's commitment, or none for a form that makes the table."""
    promise = ""
    if not commitment:
        promise, commitment = new_promise()
    return {"promise": promise, "commitment": commitment}
