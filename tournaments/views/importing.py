"""The page that previews a list of entries, and then enters it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from core.feedback import refusal_on
from core.live.regions import digest_of
from core.refusals import Refusal
from tournaments.models import Tournament
from tournaments.roster import ROLES, limits
from tournaments.roster.forms import ImportForm, ReadingForm, carried
from tournaments.roster.rows import in_runs
from tournaments.services import importing
from tournaments.services.importing import Preview
from tournaments.views.base import director_page, show


@director_page
def import_roster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Each request reads the list afresh, by the choices that come with it."""
    form = ImportForm(request.POST or None, request.FILES or None)
    reading = ReadingForm(request.POST)
    context: dict[str, Any] = {}
    if form.is_valid() and not reading.is_valid():
        form.add_error(None, _("Those are not choices that this page offers. Preview the list again."))
    if form.is_valid():
        with refusal_on(form):
            source = form.source()
            found = importing.preview(tournament, source, reading.choices())
            context = _preview_context(request, found, source, reading)
            if "enter" in request.POST and not found.refusal:
                count = _enter(request, tournament, found)
                messages.success(request, _("Entries made: %(count)d.") % {"count": count})
                return redirect("tournaments:entries", tournament.pk)
    return show(request, tournament, "import", form=form, **context)


def _digest(found: Preview) -> str:
    questions = [(one.key, list(one.options)) for one in found.questions]
    return digest_of(repr((found.roster.entries, questions)))


def _enter(request: HttpRequest, tournament: Tournament, found: Preview) -> int:
    """Enters only what the director has seen: a choice, or the event, may have changed since the preview."""
    if request.POST.get("seen") != _digest(found):
        raise Refusal(_("Nothing was entered, because this is not what you last saw. Check it again."))
    answers = {one.key: request.POST.get(one.key, "") for one in found.questions}
    if any(answers[one.key] not in one.options for one in found.questions):
        raise Refusal(_("Nothing was entered yet. Answer the questions about names first."))
    return importing.enter(request.user, tournament, found, answers)


def _preview_context(
    request: HttpRequest, found: Preview, source: bytes | str, reading: ReadingForm
) -> dict[str, Any]:
    roster = found.roster
    choice = found.refusal.choice if found.refusal else None
    if found.refusal and not (choice or roster.columns):
        raise found.refusal
    skipped = [one for one in roster.skipped if one.code != "blank"]
    return {
        "roster": roster,
        "refusal": found.refusal,
        "questions": [(one, request.POST.get(one.key)) for one in found.questions],
        "hidden": {**carried(source), "seen": _digest(found)},
        "reading": reading.next_form(roster),
        "has_encoding": bool(roster.encoding) or choice == "encoding",
        "roles": ROLES,
        "skipped": skipped[: limits.REMARKS],
        "other_skipped": in_runs(one.row for one in skipped[limits.REMARKS :]),
        "blank": in_runs(one.row for one in roster.skipped if one.code == "blank"),
    }
