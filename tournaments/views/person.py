"""One person's page, and all that is done to them from it."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.access import directs, require_director
from accounts.views.clubs import club_context
from core.feedback import refusal_as_message, refusal_on
from core.forms import number_in
from core.refusals import Forbidden, Refusal
from games.charts import ChartLine, chart
from tournaments.entry_forms import PersonChangeForm
from tournaments.models import Person
from tournaments.services import anonymity, linking, merging, people
from tournaments.services.names import ClubPeople
from tournaments.services.ratings import SETTLED_AFTER
from tournaments.services.records import Record

DAYS_A_PAGE = 10
COMPANIONS = 8
CHART_POINTS = 60
# The chart's width, in steps that its dates are written at every other of.
CHART_STEPS = 4


def person_page(request: HttpRequest, person_id: int) -> HttpResponse:
    """Their rating, results, partners and opponents."""
    person = people.find_person(request.user, person_id)
    act = request.POST.get("act", "")
    form = PersonChangeForm(
        request.POST if act == "change" else None, initial={"name": person.name, "note": person.note}
    )
    if act in ACTS:
        with refusal_as_message(request):
            return redirect(ACTS[act](request, person))
        return redirect(person)
    if form.is_valid():
        with refusal_on(form):
            people.change_person(request.user, person, **form.changes)
            messages.success(request, _("Saved %(name)s.") % {"name": person})
            return redirect(person)
    if person.merged_into:
        return redirect(person.merged_into)
    record = Record(person)
    page = Paginator(record.days, DAYS_A_PAGE).get_page(request.GET.get("page"))
    most = None if "all" in request.GET else COMPANIONS
    context = {
        "person": person,
        "record": record,
        "rating": record.rating,
        "settled_after": SETTLED_AFTER,
        "chart": _chart(record),
        "page": page,
        "results": record.results(list(page)),
        "partners": record.partners(most),
        "opponents": record.opponents(most),
        "most": most,
        "form": form,
        "is_own": people.is_own(request.user, person),
        "has_claimed": person.claims.filter(user=request.user.pk or 0, declined=False).exists(),
    }
    if directs(request.user, person.club) and not person.is_anonymous:
        context |= {
            "members": User.objects.filter(memberships__club=person.club).order_by("username"),
            "lookalikes": merging.lookalikes(ClubPeople(person.club_id), person),
            "merged": person.merged.all(),
        }
    return render(
        request, "tournaments/people/person.html", club_context(request, person.club, "people") | context
    )


def _chart(record: Record) -> dict[str, Any] | None:
    history = record.history(CHART_POINTS)
    if len(history) < 2:
        return None
    first = history[0][0]
    step = (history[-1][0] - first).days / CHART_STEPS
    points = [((day - first).days / step, rating) for day, rating in history]
    drawn = chart([ChartLine(record.person.label, points)], _("Rating over time"), "")
    drawn["xs"] = [(date_format(first + timedelta(x * step), "j M y"), at) for x, at in drawn["xs"][::2]]
    return drawn


def _account(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Forbidden(_("Sign in first."))
    return request.user


def _claim(request: HttpRequest, person: Person) -> Person:
    linking.claim(_account(request), person)
    return person


def _withdraw_claim(request: HttpRequest, person: Person) -> Person:
    linking.withdraw_claim(_account(request), person)
    return person


def _link(request: HttpRequest, person: Person) -> Person:
    return linking.link(request.user, person, request.POST.get("username", ""))


def _unlink(request: HttpRequest, person: Person) -> Person | str:
    linking.unlink(request.user, person)
    messages.success(request, _("%(name)s is no longer linked to an account.") % {"name": person})
    return _wherever_allowed(request, person)


def _merge(request: HttpRequest, person: Person) -> Person:
    require_director(request.user, person.club)
    into = merging.merge(request.user, person, _merge_target(request, person))
    text = _("%(name)s is merged into %(into)s. You can undo it at the foot of this page.")
    messages.success(request, text % {"name": person, "into": into})
    return into


def _merge_target(request: HttpRequest, person: Person) -> Person:
    typed = request.POST.get("other", "").strip()
    chosen = number_in(request.POST, "into")
    if not chosen and request.POST.get("asked1") == typed:
        chosen = number_in(request.POST, "who1")
    found = list(person.club.people.filter(pk=chosen)) if chosen else ClubPeople(person.club_id).called(typed)
    others = [other for other in found if other != person]
    if len(others) != 1:
        raise Refusal(_("Type the other person's name, and choose them from the list."))
    return others[0]


def _undo_merge(request: HttpRequest, person: Person) -> Person:
    merging.undo_merge(request.user, person)
    messages.success(request, _("%(name)s is a separate person again.") % {"name": person})
    return person


def _anonymise(request: HttpRequest, person: Person) -> Person | str:
    anonymity.anonymise(request.user, person)
    messages.success(request, _("The name is gone from every event. The results stay."))
    return _wherever_allowed(request, person)


def _remove(request: HttpRequest, person: Person) -> str:
    people.remove_person(request.user, person)
    messages.success(request, _("Removed %(name)s.") % {"name": person})
    return f"{person.club.get_absolute_url()}people/"


def _wherever_allowed(request: HttpRequest, person: Person) -> Person | str:
    return person if people.may_see_people(request.user, person.club) else person.club.get_absolute_url()


# What each button does, and then where it leads.
ACTS: dict[str, Callable[[HttpRequest, Person], Person | str]] = {
    "claim": _claim,
    "withdraw_claim": _withdraw_claim,
    "link": _link,
    "unlink": _unlink,
    "merge": _merge,
    "undo_merge": _undo_merge,
    "anonymise": _anonymise,
    "remove": _remove,
}
