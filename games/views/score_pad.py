"""The score pad, for four people with real cards and no event or account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.score_pad import facts


@require_safe
def score_pad(request: HttpRequest) -> HttpResponse:
    """The page. Its scores stay in the browser."""
    return render(request, "games/pages/score_pad.html", {"facts": facts()})
