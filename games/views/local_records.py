"""Opening a record from a file in the replay's page."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from core.feedback import refusal_on
from core.forms import LimitedFileInput
from core.ratelimit import address_of, spend
from core.text import shortened, visible
from games import limits
from games.services import local_records
from games.views.replays import replay_page


class RecordFileForm(forms.Form):
    """A file of records, and which of them to show."""

    file = forms.FileField(
        label=_("File"),
        widget=LimitedFileInput(limits.RECORD_FILE_BYTES),
        help_text=_("One record, or one a line, in at most 15 MB."),
    )
    number = forms.IntegerField(
        label=_("Which match in it"), initial=1, min_value=1, max_value=limits.RECORDS_A_FILE, required=False
    )


def open_record(request: HttpRequest) -> HttpResponse:
    """The form, and then the replay of what it sent."""
    form = RecordFileForm(request.POST, request.FILES) if request.method == "POST" else RecordFileForm()
    if form.is_valid():
        with refusal_on(form):
            spend(
                f"open-record:{request.user.pk or address_of(request)}", limits.RECORDS_OPENED_PER_HOUR, 3600
            )
            file = form.cleaned_data["file"]
            number = form.cleaned_data["number"] or 1
            match = local_records.match_in(file, number)
            title = _("match %(number)d of %(file)s")
            match.title = title % {"number": number, "file": shortened(visible(file.name), 60)}
            return replay_page(request, match)
    return render(request, "games/replays/open_record.html", {"form": form})
