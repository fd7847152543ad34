"""Forms that edit what someone else may be editing too, so that neither undoes the other's change.

Each field is drawn with a hidden digest of the value that it showed. When the form comes back, a field that this
person left alone takes its present value, and one that both have changed is refused until they save again.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core.languages import listed
from core.text import shortened

SEEN = "seen-"
# In place of a digest, for a field that could not be changed when it was drawn.
LOCKED = "locked"
NOT_COMPARED = (forms.FileInput, forms.PasswordInput, forms.MultiWidget)


def _texts(value: Any) -> list[str]:
    """A value as a browser sends it, without the differences that a browser adds."""
    if isinstance(value, bool):
        return ["on"] if value else []
    values = value if isinstance(value, list | tuple) else [value]
    texts = ("\n".join(str(one).strip().splitlines()) for one in values if one is not None)
    return [text for text in texts if text]


def seen_digest(value: Any) -> str:
    """What the hidden input `seen-NAME` holds. It is a template filter too, for an input written by hand."""
    return hashlib.blake2b(json.dumps(sorted(_texts(value))).encode(), digest_size=6).hexdigest()


class EditField(forms.BoundField):
    """A field that is drawn with a note of what it showed."""

    @property
    def is_compared(self) -> bool:
        """False of files and passwords, which show no stored value."""
        return not isinstance(self.field.widget, NOT_COMPARED)

    @property
    def stored(self) -> list[str]:
        """What the field would send if it were drawn now and left alone."""
        value = self.field.prepare_value(self.initial)
        if isinstance(self.field.widget, forms.CheckboxInput):
            return _texts(bool(value))
        return _texts(self.field.widget.format_value(value))

    @property
    def stored_in_words(self) -> str:
        """The stored value, for a message."""
        widget = self.field.widget
        if isinstance(widget, forms.CheckboxInput):
            return _("yes") if self.stored else _("no")
        labels = {str(key): str(label) for key, label in getattr(widget, "choices", ())}
        return shortened(listed(labels.get(text, text) for text in self.stored), 200) or "—"

    @property
    def seen(self) -> str:
        """The hidden input. `{{ field }}` includes it; a template that draws the choices one by one adds it."""
        if not self.is_compared:
            return ""
        digest = LOCKED if self.field.disabled else seen_digest(self.stored)
        return format_html('<input type="hidden" name="{}{}" value="{}">', SEEN, self.html_name, digest)

    def __str__(self) -> SafeString:
        return format_html("{}{}", super().__str__(), self.seen)

    __html__ = __str__


class EditForm(forms.BaseForm):
    """Put it first among a form's bases. Give it the stored values, by `instance` or `initial`, on a POST too."""

    bound_field_class = EditField

    def full_clean(self) -> None:
        """Take in what others have changed since the form was drawn, and then validate the whole."""
        clashes = self._merge() if self.is_bound else {}
        super().full_clean()
        for name, message in clashes.items():
            self.add_error(name, message)
        if clashes:
            message = _("Nothing is saved yet: someone else changed this while you had it open. See below.")
            self.add_error(None, forms.ValidationError(message, code="changed"))

    @property
    def changes(self) -> dict[str, Any]:
        """The cleaned values that differ from those stored. Save only these, and a save at the same instant holds too."""
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def _merge(self) -> dict[str, str]:
        """Puts stored values in the fields that were left alone, and words each clash by its field's name."""
        self.data = _editable(self.data)
        clashes = {}
        for field in self:
            seen = self.data.get(SEEN + field.html_name)
            if seen is None or not isinstance(field, EditField):
                continue
            sent = seen_digest(field.data)
            if field.field.disabled:
                if seen != LOCKED and sent not in (seen, seen_digest(field.stored)):
                    clashes[field.name] = _("This can no longer be changed. Save again to keep the rest.")
            elif seen in (LOCKED, sent):
                self.data.setlist(field.html_name, field.stored or _blank(field))
            elif seen_digest(field.stored) not in (seen, sent):
                message = _(
                    "Someone else has changed this to “%(value)s”. Save again to replace that with yours."
                )
                clashes[field.name] = message % {"value": field.stored_in_words}
        return clashes


def _blank(field: EditField) -> list[str]:
    """What an empty field sends. A model form takes one that sends nothing to mean "leave it"."""
    return [] if getattr(field.field.widget, "allow_multiple_selected", False) else [""]


def _editable(data: Mapping[str, Any]) -> QueryDict:
    if isinstance(data, QueryDict):
        return data.copy()
    copy = QueryDict(mutable=True)
    for name, value in data.items():
        copy.setlist(name, list(value) if isinstance(value, list | tuple) else [value])
    return copy
