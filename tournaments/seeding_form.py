"""The seeding, as it is typed beside the entries."""

from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext as _

from core.editing import EditForm
from core.text import shortened
from tournaments.models import Entry, Tournament


class SeedingForm(EditForm, forms.Form):
    """A number for each entry. The list draws the boxes itself, since there may be a thousand."""

    def __init__(self, tournament: Tournament, data: Any) -> None:
        super().__init__(data)
        self.entries = {f"seed{entry.pk}": entry for entry in tournament.entries.all()}
        for name, entry in self.entries.items():
            self.fields[name] = forms.IntegerField(
                label=entry.name, initial=entry.seed, min_value=1, required=False
            )

    @property
    def why_refused(self) -> str:
        """One message for all that is wrong, with the numbers that were typed."""
        typed = [f"{field.label}: {shortened(field.data or '', 10)}" for field in self if field.errors]
        if self.has_error(NON_FIELD_ERRORS, "changed"):
            text = _(
                "The seeding is not saved, because someone else has just moved the same entries. "
                "It is shown as it is now. You had typed %(typed)s."
            )
        else:
            text = _(
                "The seeding is not saved, because a seed is a whole number from 1. You had typed %(typed)s."
            )
        return text % {"typed": shortened("; ".join(typed), 500)}

    @property
    def order(self) -> list[int]:
        """The entries' ids, first seed first."""

        def wanted(entry: Entry) -> tuple[int, int]:
            # One that was given a taken number goes where it was sent, and the other makes way.
            number = self.cleaned_data[f"seed{entry.pk}"] or entry.seed
            return number, number - entry.seed

        return [entry.pk for entry in sorted(self.entries.values(), key=wanted)]
