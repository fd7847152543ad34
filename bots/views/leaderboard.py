"""The ladder's main page."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django.conf import settings

from bots import limits
from bots.ladder import reading
from bots.ladder.names import LADDER_TOPIC
from bots.models import Bot, LadderSeason, Series, Version
from bots.services.availability import why_no_uploads
from core.live import LiveView, Personal, Region, Shared, Subject

CROSS_TABLE_SIZE = 10
# Rating points of room at each end of the intervals' bars.
BAR_MARGIN = 80


def _status(version: Version | None) -> dict[str, Any] | None:
    """What bots/status.html reads of a version, as plain values."""
    if version is None:
        return None
    return {"id": version.pk, "status": version.status, "get_status_display": version.get_status_display()}


class Ladder(Subject):
    """The ladder, in all its seasons."""

    @classmethod
    def topic_of(cls, id: None) -> str:
        """There is one ladder."""
        return LADDER_TOPIC

    @cached_property
    def own(self) -> dict[int | None, list[dict[str, Any]]]:
        """Each reader's bots."""
        own: dict[int | None, list[dict[str, Any]]] = defaultdict(list)
        bots = Bot.objects.filter(owner__in=self.user_ids, deleted=False).select_related("latest", "playing")
        for bot in bots.order_by("pk"):
            versions = {"latest": _status(bot.latest), "playing": _status(bot.playing)}
            own[bot.owner_id].append(
                {
                    "id": bot.pk,
                    "name": bot.name,
                    "former_name": bot.former_name if bot.rename_is_news else "",
                    "is_unlisted": bot.is_unlisted,
                    "paused": bot.paused or bot.is_hidden,
                    **versions,
                }
            )
        return own


def _leaders(ladder: Ladder, number: int | None) -> dict[str, Any]:
    season = reading.find_season(number)
    rows = reading.leaderboard(season)
    ranked = [row for row in rows if row["rank"]]
    ratings = [row["rating"] for row in ranked]
    lowest = min(ratings, default=0) - BAR_MARGIN
    span = max(ratings, default=0) + BAR_MARGIN - lowest
    for row in ranked:
        shares = [100 * (row[key] - lowest) / span for key in ("low", "rating", "high")]
        row["bar"] = [round(max(0, min(100, share))) for share in shares]
    return {
        "season": season,
        "rows": rows,
        "cross": reading.head_to_head(season, ranked[:CROSS_TABLE_SIZE]),
        "busy": Series.objects.filter(rated=True, status__in=Series.UNFINISHED).exists(),
        "switched_off": not settings.LADDER,
    }


class LeaderboardView(LiveView[Ladder]):
    """The ranks of this season, or of the one in the route."""

    template_name = "bots/ladder.html"
    subject_class = Ladder

    def regions(self) -> list[Region]:
        """The reader's bots, which also marks their rows, and the ranks."""
        return [
            Personal("bots/regions/own_bots.html", own=self.subject.own[self.request.user.pk]),
            Shared("bots/regions/leaders.html", _leaders, number=self.kwargs.get("number")),
        ]

    def get_context_data(self) -> dict[str, Any]:
        """The heading, and the links to other seasons."""
        return {
            "season": reading.find_season(self.kwargs.get("number")),
            "seasons": LadderSeason.objects.order_by("-number"),
            "replay_days": limits.REPLAY_DAYS,
            "no_uploads": why_no_uploads(),
        }
