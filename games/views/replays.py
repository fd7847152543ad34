"""The replay of a finished match."""

from itertools import accumulate
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.site_names import shown_name
from core.refusals import NotFound
from games.charts import ChartLine, chart
from games.models import Match, Table
from games.services import chances, luck, matches, review
from games.signals import replay_drawing
from games.tables.sight import frame_of
from games.teams import team_name


def _marks_for(match: Match, own: int | None) -> list[dict[str, Any]]:
    """The reader's own come first."""
    marks = sorted(review.marks_of(match), key=lambda mark: mark["seat"] != own)
    return [{**mark, "name": shown_name(match.players[mark["seat"]])} for mark in marks]


def _luck_for(match: Match, own: int | None) -> dict[str, Any]:
    """An old match, or one between bots, gets its luck when it is first looked at."""
    luck.request_luck(match)
    team = None if own is None else own % 2
    return {"team": team, "luck": luck.luck_for(match, team), "luck_status": luck.luck_status(match)}


def replay(request: HttpRequest, match_id: int) -> HttpResponse:
    """The page of a stored match."""
    return replay_page(request, matches.find_for(request, match_id))


def replay_page(request: HttpRequest, match: Match) -> HttpResponse:
    """A match from somebody's file is never saved, so has no table, review or panels."""
    record = match.record
    names = [shown_name(name) for name in match.players]
    context: dict[str, Any] = {"match": match, "record": record}
    table = own = None
    if match.pk:
        context["review"] = review.status_of(match)
        table = context["table"] = Table.objects.filter(match=match).first()
        own = match.seats.filter(user=request.user.pk or 0).values_list("seat", flat=True).first()
        marks = context["marks"] = _marks_for(match, own)
        context["faultless"] = own is not None and marks and marks[0]["seat"] != own
        context |= _luck_for(match, own)
        answers = replay_drawing.send(Match, request=request, match=match)
        context["panels"] = [panel for _receiver, panel in answers if panel]
    if match.deals and len(names) == 4:
        running = [list(accumulate((deal[team] for deal in match.deals), initial=0)) for team in (0, 1)]
        lines = [ChartLine(team_name(names, team), list(enumerate(running[team]))) for team in (0, 1)]
        context["chart"] = chart(lines, _("Penalty points after each deal"), _("Deal"))
    if record and record["deals"] and "X-Live-Refresh" not in request.headers:
        deals = review.frames_by_deal(record)
        course = chances.chances_json(deals, names)
        context["turns"] = chances.turns_to_list(course, names)
        context["data"] = {
            "deals": [
                [frame_of(deal, events, names) for deal, _action, events in frames] for frames in deals
            ],
            "chances": course,
            "proofs": [
                {"deck": deal["deck"], "dealer": deal["dealer"], **deal["fairness"]}
                if "fairness" in deal
                else None
                for deal in record["deals"]
            ],
            "names": names,
            "seat": own,
            "in_event": bool(table and table.tournament),
            "table": table and {"id": table.pk, "created_at": table.created_at.isoformat()},
        }
    return render(request, "games/replays/replay.html", context)


def download(request: HttpRequest, match_id: int) -> HttpResponse:
    record = matches.find_for(request, match_id).record
    if record is None:
        raise NotFound(_("This match has no record of its play."))
    return JsonResponse(
        record, headers={"Content-Disposition": f'attachment; filename="push-match-{match_id}.json"'}
    )
