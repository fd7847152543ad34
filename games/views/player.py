from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from games.models import MatchSeat
from games.services import luck
from games.services.matches import history_of


def player(request: HttpRequest, user_id: int) -> HttpResponse:
    """A player's figures and matches."""
    shown = get_object_or_404(User, pk=user_id)
    history = history_of(shown, request.user)
    # A match that they left counts as one not won, and a stand-in's deals are not theirs.
    stayed = ~Q(outcome=MatchSeat.Outcome.LEFT)
    sums = history.exclude(outcome=MatchSeat.Outcome.ABANDONED).aggregate(
        matches=Count("pk"),
        won=Count("pk", filter=Q(outcome=MatchSeat.Outcome.WON)),
        left=Count("pk", filter=~stayed),
        dealt=Sum("deals", filter=stayed),
        went_out=Sum("outs", filter=stayed),
        scored=Sum("points", filter=stayed),
        against=Sum("points_against", filter=stayed),
    )
    page = Paginator(history, 25).get_page(request.GET.get("page"))
    context = {
        "player": shown,
        "sums": sums,
        "page": page,
        "luck": luck.luck_of_history(history),
        "unweighed": luck.request_luck_of_history(shown, history),
    }
    return render(request, "games/pages/player.html", context)
