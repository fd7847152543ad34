"""The standings page. Its many short lines are worded here, where it takes a fraction of a template's time."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.ranking.scores import ABSENT, BYE, DRAW, FORFEIT_LOSS, FORFEIT_WIN, WIN
from tournaments.reading import Event
from tournaments.views.base import event_page, show


def _wordings(tournament: Tournament) -> dict[Any, str]:
    """By the points of a match played, or else by the kind of round."""
    return {
        WIN: _("Round %(round)d: won %(own)d–%(theirs)d against"),
        DRAW: _("Round %(round)d: drew %(own)d–%(theirs)d against"),
        0: _("Round %(round)d: lost %(own)d–%(theirs)d against"),
        FORFEIT_WIN: _("Round %(round)d: won by forfeit against"),
        FORFEIT_LOSS: _("Round %(round)d: forfeited against"),
        BYE: str(tournament.format_class.bye_wording),
        ABSENT: _("Round %(round)d: absent"),
    }


@event_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rows, wordings = Event(tournament).standings(), _wordings(tournament)
    for row in rows:
        for game in row["rounds"]:
            own, theirs = game["totals"] or (0, 0)
            wording = wordings[game["points"] if game["totals"] else game["kind"]]
            game["words"] = wording % {"round": game["round"], "own": own, "theirs": theirs}
    return show(request, tournament, "standings", rows=rows)
