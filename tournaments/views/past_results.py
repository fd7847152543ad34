"""The page that imports past results."""

import json
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from accounts.models import Club
from accounts.services.access import find_club, require_director
from accounts.views.clubs import club_context
from core.feedback import refusal_on
from tournaments.past.layout import ROLES
from tournaments.past.sheet import SheetQuestion
from tournaments.season_forms import PastResultsForm, answer_field
from tournaments.services import past_results, seasons


@login_required
def import_past_results(request: HttpRequest, club_id: int) -> HttpResponse:
    """Takes a sheet, shows what it would add, and adds it once the director has seen just that."""
    club = find_club(request.user, club_id)
    require_director(request.user, club)
    form = PastResultsForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {**club_context(request, club, "season"), "form": form}
    if not form.is_valid():
        return render(request, "tournaments/club/past_results.html", context)
    # Roles that have just been changed may read the sheet quite differently, so that is previewed first.
    if request.POST.get("import") == _reading(form.choices.sheet, form.cleaned_data["columns"]):
        with refusal_on(form):
            return _import(request, club, form)
    refusals = form.non_field_errors()
    form.errors.pop(NON_FIELD_ERRORS, None)
    with refusal_on(form):
        plan = past_results.preview(request.user, club, form.source, form.choices)
        context |= {
            "plan": plan,
            "refusals": refusals,
            "roles": ROLES,
            "reading": _reading(plan.sheet.grid.sheet, [column.role for column in plan.sheet.columns]),
            "questions": [_asked(request, question) for question in plan.sheet.questions],
        }
    return render(request, "tournaments/club/past_results.html", context)


def _reading(sheet: str | None, roles: list[str]) -> str:
    return f"{sheet or ''}:{','.join(roles)}"


def _import(request: HttpRequest, club: Club, form: PastResultsForm) -> HttpResponse:
    events = past_results.import_results(request.user, club, form.source, form.choices).events
    message = ngettext(
        "%(count)d new night was imported.", "%(count)d new nights were imported.", len(events)
    )
    messages.success(request, message % {"count": len(events)})
    return redirect(seasons.season_on(club, events[-1].played_on if events else None))


def _asked(request: HttpRequest, question: SheetQuestion) -> dict[str, Any]:
    """A question as a set of radio buttons."""
    field = answer_field(question.name) if question.name else question.choice
    values = [
        json.dumps([question.name, one.value]) if question.name else one.value for one in question.answers
    ]
    return {
        "text": question.text,
        "field": field,
        "chosen": request.POST.get(field),
        "answers": [(value, answer.label) for value, answer in zip(values, question.answers, strict=True)],
    }
