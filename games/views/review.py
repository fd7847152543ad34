"""The one screen after a match: its result, the luck in it, and what to do differently."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services.guests import account_or_nameless_guest
from core.feedback import refusal_as_message
from core.ratelimit import address_of
from core.refusals import Refusal
from games.forms import PositionForm
from games.models import Match, Table
from games.services import luck, matches, retrying, review

SEATS = ("0", "1", "2", "3")
# The points that fill a bar, unless there are more. A small difference should look small.
LEAST_SCALE = 200


@never_cache
def review_page(request: HttpRequest, match_id: int) -> HttpResponse:
    """A player's own review, or with `?seat=` another's. Posting to it asks for the review."""
    match = matches.find_for(request, match_id)
    if request.method == "POST":
        asker = f"user:{request.user.pk}" if request.user.pk else address_of(request)
        with refusal_as_message(request):
            review.request_review(match, asker)
        return redirect(request.get_full_path())
    if len(match.players) != 4:
        return redirect(match)
    own = match.seats.filter(user=request.user.pk or 0).values_list("seat", flat=True).first()
    seat = int(request.GET["seat"]) if request.GET.get("seat") in SEATS else own
    luck.request_luck(match)
    table = Table.objects.filter(match=match).first()
    context = {
        "match": match,
        "table": table,
        "own": own,
        "seat": seat,
        "name": None if seat is None else match.players[seat],
        "is_own": own is not None and seat == own,
        "may_repeat": own is not None and table and not table.tournament and not table.lesson,
        "has_record": match.packed_record is not None,
        "review": review.status_of(match),
        "marks": _costliest(match, seat),
        **_result(match, own),
    }
    return render(request, "games/review/review.html", context)


def _costliest(match: Match, seat: int | None) -> list[dict[str, Any]]:
    """That seat's marks or, for someone who only watched, anyone's."""
    marks = [mark for mark in review.marks_of(match) if seat in (None, mark["seat"])]
    marks.sort(key=lambda mark: -mark["cost"])
    return [{**mark, "name": match.players[mark["seat"]]} for mark in marks[: review.MARKS_A_SEAT]]


def _result(match: Match, own: int | None) -> dict[str, Any]:
    """The result and its luck, as a player in that seat or an onlooker should hear them."""
    team = None if own is None else own % 2
    totals = match.totals or [0, 0]
    weighed = luck.luck_for(match, team)
    return {
        "has_won": match.winner == team,
        "winners": match.players[match.winner or 0 :: 2],
        "margin": abs(totals[0] - totals[1]),
        "luck": weighed,
        "luck_is_coming": luck.luck_status(match) == "working",
        "shares": weighed and _shares(weighed),
    }


def _shares(weighed: luck.MatchLuck) -> list[dict[str, Any]]:
    """A bar for each part of the margin, which reaches up to 100 either way from the middle."""
    parts = {_("The cards"): weighed.luck, _("The play"): weighed.margin - weighed.luck}
    scale = max(LEAST_SCALE, *map(abs, parts.values()))
    bars = []
    for label, points in parts.items():
        reach = round(100 * points / scale)
        bar = {"start": min(reach, 0), "width": abs(reach), "is_gain": points > 0}
        bars.append({**bar, "label": label, "points": points})
    return bars


@require_POST
def try_again(request: HttpRequest, match_id: int) -> HttpResponse:
    """Seats the reader, as a guest if need be, at a position of the match."""
    match = matches.find_for(request, match_id)
    form = PositionForm(request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refusal(_("That is no position of this match."))
        user = account_or_nameless_guest(request)
        return redirect(retrying.try_again(match, **form.cleaned_data, user=user, in_browser=True).url)
    return redirect("games:review", match_id)
