"""How forms are drawn, and numbers read from them."""

from django.forms.renderers import TemplatesSetting
from django.http import QueryDict


class SiteFormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` look the same on every page."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def numbers_in(data: QueryDict, name: str) -> list[int]:
    """The whole numbers sent under `name` by a button or a link. Anything else is left out."""
    return [
        int(text)
        for text in map(str.strip, data.getlist(name))
        if text.isascii() and text.isdecimal() and len(text) < 16
    ]


def number_in(data: QueryDict, name: str) -> int | None:
    return next(iter(numbers_in(data, name)), None)
