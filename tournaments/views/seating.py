"""The form for one entry's fixed table, and the label that keeps it apart."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.editing import EditForm
from core.feedback import refusal_as_message
from tournaments.models import Entry, Tournament
from tournaments.services import wishes
from tournaments.services.access import find_entry
from tournaments.views.base import director_page


class SeatingForm(EditForm, forms.ModelForm):
    """What a director may ask of an entry's seating."""

    class Meta:
        model = Entry
        fields = ["table_number", "apart"]


@require_POST
@director_page
def save_seating(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    """Save what was changed, and say if someone else has the same table."""
    form = SeatingForm(request.POST, instance=find_entry(tournament, entry_id))
    for error in form.non_field_errors():
        messages.error(request, str(error))
    for field in form:
        for error in field.errors:
            messages.error(request, f"{field.label}: {error}")
    if form.is_valid():
        with refusal_as_message(request):
            entry = wishes.set_wishes(request.user, tournament, entry_id, **form.changes)
            messages.success(request, _("Saved the seating of %(entry)s.") % {"entry": entry.name})
            _warn_of_shared_table(request, tournament, entry)
            return redirect("tournaments:entries", tournament.pk)
    return redirect("tournaments:entry", tournament.pk, entry_id)


def _warn_of_shared_table(request: HttpRequest, tournament: Tournament, entry: Entry) -> None:
    others = tournament.entries.exclude(pk=entry.pk).exclude(status__in=Entry.GONE)
    other = others.filter(table_number=entry.table_number).first() if entry.table_number else None
    if other:
        text = _("%(other)s has table %(table)d too. Unless the two meet, one of them will have to move.")
        messages.warning(request, text % {"other": other.name, "table": entry.table_number})
