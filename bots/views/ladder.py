"""The ladder's public pages."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from bots import limits
from bots.ladder import reading
from bots.ladder.history import recent_matches
from bots.ladder.standings import start_season
from bots.models import LadderSeason, RatingPoint, Series, Version
from bots.services import authoring, bot_names, challenges
from bots.services.availability import why_no_uploads
from core.forms import number_in
from core.refusals import Forbidden
from core.text import tidy
from games.charts import Line, chart
from games.models import Match

CROSS_TABLE_SIZE = 10
MATCHES_A_PAGE = 15
WIDEST_CHARTED_MARGIN = 250


def leaderboard(request: HttpRequest, number: int | None = None) -> HttpResponse:
    season = reading.find_season(number)
    rows = reading.leaderboard(season)
    lowest, highest = (
        min((row["rating"] for row in rows), default=0) - 80,
        max((row["rating"] for row in rows), default=0) + 80,
    )
    own = (
        list(request.user.bots.filter(deleted=False).select_related("latest", "playing").order_by("pk"))
        if request.user.is_authenticated
        else []
    )
    for row in rows:
        row["own"] = any(bot.pk == row["bot"] for bot in own)
        row["bar"] = [
            round(max(0, min(100, 100 * (row[key] - lowest) / (highest - lowest))))
            for key in ("low", "rating", "high")
        ]
    context = {
        "season": season,
        "rows": rows,
        "cross": reading.head_to_head(season, rows[:CROSS_TABLE_SIZE]),
        "seasons": LadderSeason.objects.order_by("-number"),
        "busy": Series.objects.filter(rated=True, status__in=Series.UNFINISHED).exists(),
        "switched_off": not settings.LADDER,
        "no_uploads": why_no_uploads(),
        "own": own,
    }
    return render(request, "bots/ladder.html", context)


@require_POST
def new_season(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise Forbidden(_("Only the site's administrator may start a season."))
    start_season(tidy(request.POST.get("name", ""))[: limits.SEASON_NAME_LENGTH])
    return redirect("bots:ladder")


def bot_page(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot, season = authoring.bot_numbered(bot_id), LadderSeason.current()
    number = number_in(request.GET, "version")
    version = authoring.version_numbered(bot, number) if number else bot.latest
    assert version
    tallies = list(
        season.tallies.filter(version=version).select_related("opponent__bot").order_by("opponent")
    )
    before = number_in(request.GET, "before")
    matches = recent_matches(version, MATCHES_A_PAGE, **({"match__lt": before} if before else {}))
    standings = {one.version_id: one for one in season.standings.filter(version__bot=bot)}
    ranks = {row["version_id"]: row["rank"] for row in reading.leaderboard(season)}
    context: dict[str, Any] = {
        "bot": bot,
        "version": version,
        "evidence": reading.reason_for(version, request.user).removeprefix(version.reason).strip(),
        "switched_off": not settings.LADDER,
        "rank": ranks.get(version.pk),
        "ranked": len(ranks),
        "chart": _rating_chart(season, version),
        "standing": standings.get(version.pk),
        "versions": [(one, standings.get(one.pk)) for one in bot.versions.order_by("-number")],
        "tallies": tallies,
        "contracts": reading.by_contract(tallies),
        "matches": [row.match for row in matches],
        "older": matches[-1].pk if len(matches) == MATCHES_A_PAGE else None,
        "challenges": Series.objects.filter(rated=False, first__bot=bot)
        .select_related("first__bot", "second__bot")
        .order_by("-pk")[:5],
    }
    if authoring.owns(request.user, bot):
        older = [
            one.ref
            for one, _standing in context["versions"]
            if one.status == one.Status.ACCEPTED and one != bot.playing
        ]
        context |= {
            "owned": True,
            "opponents": [*older, *(name for name in bot_names(request.user) if name != bot.name)],
            "most": limits.CHALLENGE_MATCHES,
        }
    return render(request, "bots/bot.html", context)


def _rating_chart(season: LadderSeason, version: Version) -> dict[str, Any] | None:
    points = list(
        RatingPoint.objects.filter(season=season, version=version, margin__gt=0).order_by("matches")
    )
    # The first few intervals are so wide that they would flatten all the rest.
    if len(telling := [one for one in points if one.margin < WIDEST_CHARTED_MARGIN]) > 1:
        points = telling
    if len(points) < 2:
        return None
    band = [(one.matches, one.rating - one.margin, one.rating + one.margin) for one in points]
    line = Line(_("Rating, with its 95% interval"), [(one.matches, one.rating) for one in points], band)
    return chart([line], _("Rating"), _("Matches"))


def series(request: HttpRequest, series_id: int) -> HttpResponse:
    found = challenges.find_series(series_id)
    matches = Match.objects.scored().filter(in_series__series=found).order_by("pk")
    return render(
        request,
        "bots/series.html",
        {
            "series": found,
            "summary": challenges.summary_of(found),
            "matches": matches,
            "minutes": limits.CHALLENGE_SECONDS // 60,
        },
    )
