"""The import page's forms: one for a list, and one for how to read it, which carries the list along."""

import base64
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.forms import LimitedFileInput
from tournaments.roster import ENCODINGS, ROLES, SEPARATORS, Choices, Roster, limits
from tournaments.roster.header import TITLE_ROWS

LONGEST_STATE = 4000


class ImportForm(forms.Form):
    """A roster, pasted or uploaded."""

    text = forms.CharField(
        label=_("Paste a list"),
        required=False,
        max_length=limits.FILE_BYTES,
        strip=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("One entry a line, such as “Ann & Bo”, or cells copied from a spreadsheet."),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        widget=LimitedFileInput(limits.FILE_BYTES),
        help_text=_("CSV, XLSX, XLS or ODS. You will see how it was read before anything is entered."),
    )
    # A file that has been previewed. It travels in the page, so the site keeps nothing that was not entered.
    kept = forms.CharField(required=False, max_length=limits.KEPT_LENGTH, widget=forms.HiddenInput)

    def clean_kept(self) -> bytes:
        """The file's content."""
        try:
            return base64.b85decode(self.cleaned_data["kept"])
        except ValueError:
            raise forms.ValidationError(_("The file was lost on the way. Choose it again.")) from None

    def source(self) -> bytes | str:
        """The list, as the reader takes it."""
        upload = self.cleaned_data["file"]
        if upload:
            return bytes(upload.read(limits.FILE_BYTES + 1))
        return self.cleaned_data["kept"] or str(self.cleaned_data["text"])


def carried(source: bytes | str) -> dict[str, str]:
    """The hidden field by which an `ImportForm` gets the same list again."""
    return {"text": source} if isinstance(source, str) else {"kept": base64.b85encode(source).decode()}


def _hidden() -> forms.CharField:
    return forms.CharField(required=False, max_length=LONGEST_STATE, strip=False, widget=forms.HiddenInput)


class ReadingForm(forms.Form):
    """How to read a list. An empty choice leaves it to the reader."""

    encoding = forms.ChoiceField(label=_("Encoding"), required=False, choices=ENCODINGS)
    separator = forms.ChoiceField(
        label=_("Between columns"),
        required=False,
        choices={key: one.label for key, one in SEPARATORS.items()},
    )
    sheet = forms.CharField(
        label=_("Sheet"), required=False, max_length=limits.SHEET_NAME, strip=False, widget=forms.Select
    )
    header_row = forms.IntegerField(
        label=_("Header"), required=False, min_value=0, max_value=limits.ROWS, widget=forms.Select
    )
    skip_hidden = forms.BooleanField(label=_("Leave out hidden rows"), required=False)
    columns = forms.MultipleChoiceField(required=False, choices=ROLES)
    # The roles that the reader gave, and the sheet and separator that they were for.
    guessed = _hidden()
    guessed_for = _hidden()

    def choices(self) -> Choices:
        """Columns that were left as guessed are guessed again, and so are those of another sheet or separator."""
        said = self.cleaned_data
        is_changed = ",".join(said["columns"]) != said["guessed"] and said["guessed_for"] == _cut_by(said)
        return Choices(
            encoding=said["encoding"] or None,
            separator=said["separator"] or None,
            sheet=said["sheet"] or None,
            header_row=said["header_row"],
            columns=said["columns"] if is_changed else None,
            skip_hidden=said["skip_hidden"],
        )

    def next_form(self, roster: Roster) -> "ReadingForm":
        """The form to show beside what was read. It offers only the choices that this kind of file has."""
        said = {**self.cleaned_data, "guessed_for": _cut_by(self.cleaned_data)}
        if self.choices().columns is None:
            said["guessed"] = ",".join(column.role for column in roster.columns)
        form = ReadingForm(said)
        rows = {number: gettext("Row %(row)d") % {"row": number} for number in range(1, TITLE_ROWS + 1)}
        separators = {key: one.label for key, one in SEPARATORS.items()}
        form._offer("encoding", ENCODINGS, roster.encoding)
        form._offer("separator", separators, roster.separator)
        form._offer("sheet", {title: title for title in roster.sheets}, roster.sheet)
        form._offer("header_row", {0: gettext("There is none"), **rows}, roster.header_row)
        return form

    def _offer(self, name: str, options: dict[Any, Any], found: object) -> None:
        if found in options and self.data[name] in (None, ""):
            automatic = gettext("%(choice)s, as found") % {"choice": options[found]}
        else:
            automatic = gettext("Work it out")
        self.fields[name].widget.choices = [("", automatic), *options.items()]


def _cut_by(said: dict[str, Any]) -> str:
    return f"{said['separator']}/{said['sheet']}"
