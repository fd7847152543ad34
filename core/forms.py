"""How forms are drawn, the limits that all of them share, and numbers read from them."""

from django import forms
from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.text import shortened

# Well above each field's own limit, so that a person who passes that one is told on the form itself.
VALUE_LENGTH = 5000
VALUES_A_FIELD = 200
FORM_LENGTH = 100_000


class SiteFormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` look the same on every page."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class LimitedFileInput(forms.FileInput):
    """Tells the browser the file's limit, so that it refuses a larger one before sending it or losing the form."""

    def __init__(self, most_bytes: int, accept: str | None = None) -> None:
        super().__init__({"data-most-bytes": most_bytes, "accept": accept or False})


def check_form(data: QueryDict) -> None:
    """Refuse what no page could have sent, before any form or view reads it or shows it again."""
    length = 0
    for name, values in data.lists():
        limit = settings.LONG_FORM_FIELDS.get(name, VALUE_LENGTH)
        if len(values) > VALUES_A_FIELD:
            message = _("“%(field)s” may have at most %(most)d values.")
            raise Refusal(message % {"field": shortened(name, 40), "most": VALUES_A_FIELD})
        if any(len(value) > limit for value in values):
            message = _("“%(field)s” is far too long. Go back and shorten it.")
            raise Refusal(message % {"field": shortened(name, 40)})
        if any("\0" in value for value in values):
            raise Refusal(_("A form may not hold a NUL character."))
        if name not in settings.LONG_FORM_FIELDS:
            length += len(name) + sum(map(len, values))
    if length > FORM_LENGTH:
        raise Refusal(_("A form may hold at most %(most)d characters.") % {"most": FORM_LENGTH})


def numbers_in(data: QueryDict, name: str) -> list[int]:
    """The whole numbers sent under `name` by a button or a link. Anything else is left out."""
    return [
        int(text)
        for text in map(str.strip, data.getlist(name))
        if text.isascii() and text.isdecimal() and len(text) < 16
    ]


def number_in(data: QueryDict, name: str) -> int | None:
    """The first of `numbers_in`, or None."""
    return next(iter(numbers_in(data, name)), None)
