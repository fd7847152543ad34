"""The public pages of a bot and of a series, and starting a season."""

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
from bots.models import Bot, LadderSeason, RatingPoint, Series, Version
from bots.services import authoring, bot_names, challenges, listing
from bots.services.entered import events_with_other_versions
from core.forms import number_in
from core.refusals import Forbidden, Refusal
from core.stored_text import retold
from core.text import visible
from games.charts import ChartLine, chart
from games.models import Match
from games.players import find_bot

MATCHES_A_PAGE = 15
WIDEST_CHARTED_MARGIN = 250


@require_POST
def new_season(request: HttpRequest) -> HttpResponse:
    """Archive the standings and rate every bot afresh."""
    if not request.user.is_staff:
        raise Forbidden(_("Only the site's administrator may start a season."))
    start_season(visible(request.POST.get("name", ""))[: limits.SEASON_NAME_LENGTH])
    return redirect("bots:ladder")


def bot_page(request: HttpRequest, bot_id: int) -> HttpResponse:
    """One version of a bot: its record for anyone, and its controls for its author."""
    bot = authoring.bot_numbered(bot_id)
    listing.require_visible(request.user, bot)
    season = reading.find_season(number_in(request.GET, "season"))
    number = number_in(request.GET, "version")
    version = authoring.version_numbered(bot, number) if number else reading.heading_version(bot, season)
    tallies = list(
        season.tallies.filter(version=version).select_related("opponent__bot").order_by("opponent")
    )
    before = number_in(request.GET, "before")
    only_lost = "lost" in request.GET
    wanted: dict[str, Any] = {"match__lt": before} if before else {}
    if season.ended_at:
        wanted["season"] = season
    matches = recent_matches(version, MATCHES_A_PAGE, only_lost, **wanted)
    standings = {one.version_id: one for one in season.standings.filter(version__bot=bot)}
    ranks = {row["version_id"]: row["rank"] for row in reading.leaderboard(season) if row["rank"]}
    versions = bot.versions.order_by("-number")
    if season.ended_at:
        versions = versions.filter(pk__in=[version.pk, *standings])
    # The author who has just uploaded comes here, though the version before still heads the page.
    upload = version if number or season.ended_at else bot.latest or version
    context: dict[str, Any] = {
        "bot": bot,
        "version": version,
        "season": season,
        "upload": upload,
        "can_be_seated": not season.ended_at and _can_be_seated(bot),
        "evidence": reading.reason_for(upload, request.user).removeprefix(retold(upload.reason)).strip(),
        "switched_off": not settings.LADDER,
        "rank": ranks.get(version.pk),
        "ranked": len(ranks),
        "chart": _rating_chart(season, version),
        "standing": standings.get(version.pk),
        "versions": [(one, standings.get(one.pk), season.link_to(one)) for one in versions],
        "tallies": [(tally, season.link_to(tally.opponent)) for tally in tallies],
        "contracts": reading.by_contract(tallies),
        "matches": [row.match for row in matches],
        "only_lost": only_lost,
        "older": matches[-1].pk if len(matches) == MATCHES_A_PAGE else None,
        "challenges": Series.objects.filter(rated=False, first__bot=bot)
        .select_related("first__bot", "second__bot")
        .order_by("-pk")[:5],
    }
    if authoring.owns(request.user, bot) and not season.ended_at:
        older = [one.ref for one in versions if one.status == one.Status.ACCEPTED and one != bot.playing]
        context |= {
            "owned": True,
            "kept_in": events_with_other_versions(bot, request.user),
            "opponents": [*older, *(name for name in bot_names(request.user) if name != bot.name)],
            "most": limits.CHALLENGE_MATCHES,
        }
    return render(request, "bots/bot.html", context)


def _can_be_seated(bot: Bot) -> bool:
    try:
        return bot.playing is not None and bool(find_bot(bot.playing.ref))
    except Refusal:
        return False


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
    line = ChartLine(_("Rating, with its 95% interval"), [(one.matches, one.rating) for one in points], band)
    return chart([line], _("Rating"), _("Matches"))


def series(request: HttpRequest, series_id: int) -> HttpResponse:
    """The matches between two bots, and what they show."""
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
