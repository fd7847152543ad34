"""Starting a night by ticking who has come."""

import random
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from core.feedback import refusal_as_message
from core.forms import VALUES_A_FIELD, numbers_in
from core.languages import listed
from core.refusals import Refusal
from tournaments.models import Person, Tournament
from tournaments.services import entering
from tournaments.services.regulars import Regular, regulars, usual_pairs
from tournaments.views.base import director_page, show

# Of those who have not come lately. The rest are found by typing, on the Entries page.
MOST_OTHERS = 300


@director_page
def arrivals(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """First the ticks and then, in an event of pairs, who plays with whom."""
    everyone = regulars(tournament)
    ticked = set(numbers_in(request.POST, "came"))
    # Someone whom another director has entered meanwhile is left out, so sending this twice does no harm.
    came = [one for one in everyone if one.person.pk in ticked]
    if request.method == "POST" and "back" not in request.POST:
        if not came:
            messages.warning(request, _("Tick at least one person who is not in the event yet."))
        elif tournament.players_per_entry > 1:
            return _pair_up(request, tournament, came)
        else:
            with refusal_as_message(request):
                return _enter(request, tournament, [[one.person] for one in came], [])
    lately = [one for one in everyone if one.events_ago is not None]
    pairs, singles = usual_pairs(lately) if tournament.players_per_entry > 1 else ([], lately)
    others = [one for one in everyone if one.events_ago is None]
    context: dict[str, Any] = {"pairs": pairs, "singles": singles, "others": others[:MOST_OTHERS]}
    return show(request, tournament, "arrivals", **context, ticked=ticked, most=VALUES_A_FIELD)


def _pair_up(request: HttpRequest, tournament: Tournament, came: list[Regular]) -> HttpResponse:
    people = {one.person.pk: one.person for one in came}
    pairs, singles = usual_pairs(came)
    usual = [{first.person, second.person} for first, second in pairs]
    if "enter" in request.POST:
        seats = [people.get(number) for number in numbers_in(request.POST, "seat")]
    elif "shuffle" in request.POST:
        seats = [*random.sample(list(people.values()), len(people))]
    else:
        seats = [one.person for one in [*(one for pair in pairs for one in pair), *singles]]
    seats += [None] * (len(seats) % 2)
    rows = [seats[place : place + 2] for place in range(0, len(seats), 2)]
    if "enter" in request.POST:
        with refusal_as_message(request):
            whole = [[first, second] for first, second in rows if first and second]
            _require_each_once(whole)
            left = [person for person in people.values() if not any(person in row for row in whole)]
            return _enter(request, tournament, whole, left)
    offered = [{"people": row, "is_usual": set(row) in usual} for row in rows]
    return show(request, tournament, "pair_up", rows=offered, names=[(one.person, str(one)) for one in came])


def _require_each_once(rows: list[list[Person]]) -> None:
    seen = set()
    for person in (person for row in rows for person in row):
        if person in seen:
            raise Refusal(_("%(name)s is chosen twice.") % {"name": person})
        seen.add(person)


def _enter(
    request: HttpRequest, tournament: Tournament, rows: list[list[Person]], left: list[Person]
) -> HttpResponse:
    entering.add_entries(request.user, tournament, [("", row) for row in rows])
    messages.success(request, _("Entries made: %(count)d.") % {"count": len(rows)})
    if left:
        names = listed(person.label for person in left)
        messages.warning(request, _("Not entered, for want of a partner: %(names)s.") % {"names": names})
    return redirect("tournaments:entries", tournament.pk)
