"""The forms of seasons, of running an event again, and of importing past results."""

import base64
import binascii
import hashlib
import json
import re
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from core.editing import EditForm
from core.forms import VALUES_A_FIELD, LimitedFileInput
from tournaments import limits
from tournaments.models import Repeat, Season, Tournament
from tournaments.past.layout import ROLES
from tournaments.past.sheet import PastChoices
from tournaments.past.values import ORDERS
from tournaments.roster import ENCODINGS
from tournaments.roster.limits import FILE_BYTES

DAY_INPUT = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class PointsField(forms.CharField):
    """A list of numbers, typed as "10, 6, 3"."""

    def prepare_value(self, value: Any) -> Any:
        """A stored list as it is typed."""
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        """Compares what was typed with what was shown."""
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[float]:
        """The numbers."""
        text = super().clean(value)
        parts = re.findall(r"[^\s,;]+", text)
        # In "10, 7,5" the second comma may be a decimal point.
        is_doubtful = re.search(r"\d,\d", text) and re.search(r"[\s;]", text)
        if is_doubtful or not all(re.fullmatch(r"\d{1,5}(\.\d{1,2})?", part) for part in parts):
            raise forms.ValidationError(_("Give numbers with commas between them, such as 10, 6, 3.5, 1."))
        if len(parts) > limits.ENTRIES:
            raise forms.ValidationError(_("At most %(most)d places get points.") % {"most": limits.ENTRIES})
        return [float(part) for part in parts]


class SeasonForm(EditForm, forms.ModelForm):
    """A season's settings. Once it is stored, its latest events can be left out one by one."""

    placing_points = PointsField(
        max_length=4000,
        label=_("Points for each place"),
        required=False,
        help_text=_(
            "From first place down. Later places get none, and those who share a place each get its points."
        ),
    )

    class Meta:
        model = Season
        fields = ["name", "start", "end", "scoring", "placing_points", "best", "byes_count", "venue", "named"]
        widgets = {"start": DAY_INPUT, "end": DAY_INPUT, "scoring": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["venue"].widget.choices = [("", _("In person and online")), *Tournament.Venue.choices]
        if not self.instance.pk:
            return
        listed = self.instance.eligible_events().order_by("-played_on", "-pk")[:VALUES_A_FIELD]
        labels = {event.pk: f"{date_format(event.played_on)} · {event}" for event in listed}
        left_out = set(self.instance.left_out.values_list("pk", flat=True))
        self.unlisted = left_out - set(labels)
        self.initial["left_out"] = sorted(left_out - self.unlisted)
        self.fields["left_out"] = forms.TypedMultipleChoiceField(
            label=_("Leave out these events"),
            choices=list(labels.items()),
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean_left_out(self) -> list[int]:
        """Those ticked, and any left out before that the form does not list."""
        return [*self.cleaned_data["left_out"], *self.unlisted]


class AgainForm(EditForm, forms.Form):
    """When to hold an event again, and whether to go on doing so."""

    name = forms.CharField(label=_("Name"), max_length=limits.TOURNAMENT_NAME)
    starts_at = forms.DateTimeField(
        label=_("Starts at"), widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    every = forms.ChoiceField(
        label=_("Repeat"),
        choices=[("", _("Just this once")), *Repeat.Every.choices],
        required=False,
        help_text=_(
            "On the same day of the week, at the same time. Each night is set up when the one before starts."
        ),
    )


def answer_field(name: str) -> str:
    """What the import page calls the question about a name."""
    return f"who-{hashlib.sha256(name.encode()).hexdigest()[:16]}"


class PastResultsForm(forms.Form):
    """A sheet of past results. Its preview carries the sheet on in `text`, with whatever has been said about it."""

    file = forms.FileField(
        label=_("A spreadsheet"),
        required=False,
        widget=LimitedFileInput(FILE_BYTES),
        help_text=_("CSV, XLSX, XLS or ODS."),
    )
    text = forms.CharField(
        label=_("Or paste its rows"),
        max_length=FILE_BYTES,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )
    # `text` holds a file, in base 64.
    is_file = forms.BooleanField(required=False)
    encoding = forms.ChoiceField(
        label=_("Encoding"), choices=[("", _("Work it out")), *ENCODINGS.items()], required=False
    )
    sheet = forms.CharField(max_length=200, required=False, strip=False)
    # The sheet that `columns` were chosen for.
    columns_of = forms.CharField(max_length=200, required=False, strip=False)
    columns = forms.MultipleChoiceField(choices=list(ROLES.items()), required=False)
    date_order = forms.ChoiceField(choices=[(order, order) for order in ORDERS], required=False)
    wins = forms.ChoiceField(choices=[("low", "low"), ("high", "high")], required=False)
    event_name = forms.CharField(
        label=_("Name for each night"),
        max_length=limits.TOURNAMENT_NAME,
        required=False,
        widget=forms.TextInput({"placeholder": _("Club night")}),
    )
    skip_errors = forms.BooleanField(label=_("Import the rest without those rows"), required=False)

    def clean(self) -> dict[str, Any]:
        """Finds the `source` and the answers about names."""
        sent = self.cleaned_data
        try:
            self.source: bytes | str = sent.get("text", "")
            if sent.get("file"):
                self.source = sent["file"].read(limits.PAST_BYTES + 1)
            elif sent["is_file"]:
                self.source = base64.b64decode(self.source, validate=True)
            answers = [json.loads(str(value)) for key, value in self.data.items() if key.startswith("who-")]
            self.people = dict(answers)
        except (ValueError, TypeError, RecursionError, binascii.Error):
            raise forms.ValidationError(_("The page was not sent whole. Choose the file again.")) from None
        if not all(
            isinstance(name, str) and isinstance(who, int | str | None) for name, who in self.people.items()
        ):
            raise forms.ValidationError(_("The page was not sent whole. Choose the file again."))
        if not self.source.strip():
            raise forms.ValidationError(_("Choose a file, or paste some rows."))
        return sent

    @property
    def carried(self) -> dict[str, Any]:
        """The sheet, as a hidden field can hold it."""
        if isinstance(self.source, bytes):
            return {"text": base64.b64encode(self.source).decode(), "is_file": True}
        return {"text": self.source, "is_file": False}

    @property
    def choices(self) -> PastChoices:
        """All that was said about the sheet."""
        sent = self.cleaned_data
        names = ("encoding", "sheet", "date_order", "wins", "event_name", "skip_errors")
        columns = sent["columns"] if sent["columns_of"] == sent["sheet"] else []
        return PastChoices(columns=columns, people=self.people, **{name: sent[name] for name in names})
