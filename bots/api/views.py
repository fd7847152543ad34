"""The routes of bots and the ladder."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.viewers import account_of
from bots.api import serializers as shapes
from bots.api.serializers import BotSerializer
from bots.ladder import reading
from bots.models import Bot, BotLog, LadderSeason
from bots.services import authoring, challenges, listing
from bots.services.entered import events_with_other_versions
from core.api.serializers import checked
from core.api.views import Route


def _season_asked(request: Request) -> LadderSeason:
    return reading.find_season(checked(shapes.LadderFilterSerializer, request.query_params).get("season"))


def _described(request: Request, bot_id: int, status: int = 200) -> Response:
    season = _season_asked(request) if request.method == "GET" else LadderSeason.current()
    bot = authoring.bot_numbered(bot_id)
    described = reading.bot_json(bot, request.user, season)
    if authoring.owns(request.user, bot):
        described["kept_in"] = [asdict(event) for event in events_with_other_versions(bot, request.user)]
    return Response(described, status)


class Bots(Route):
    """All bots."""

    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="bots_list", parameters=[shapes.BotFilterSerializer], responses=BotSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """Lists all bots, or your own."""
        bots = Bot.objects.filter(deleted=False).select_related("owner", "latest", "playing").order_by("pk")
        bots &= listing.visible_bots(request.user)
        if checked(shapes.BotFilterSerializer, request.query_params).get("mine"):
            bots = bots.filter(owner=request.user.pk or 0)
        season = LadderSeason.current()
        page = self.paginate_queryset(bots) or ()
        return self.get_paginated_response([reading.bot_json(bot, request.user, season) for bot in page])

    @extend_schema(request=shapes.UploadSerializer, responses={201: BotSerializer})
    def post(self, request: Request) -> Response:
        """Uploads a bot, or a new version of one of yours. Its checking match follows."""
        sent = checked(shapes.UploadSerializer, request.data)
        return _described(
            request, authoring.upload(account_of(request), sent["name"], sent["source"]).pk, 201
        )


class InBot(Route):
    """A route under one bot, which only its author may change."""

    bot: Bot

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Find the bot, and check who asks."""
        super().initial(request, *args, **kwargs)
        self.bot = authoring.bot_numbered(kwargs["id"])
        listing.require_visible(request.user, self.bot)
        if request.method != "GET":
            authoring.require_owner(request.user, self.bot)


class OneBot(InBot):
    """One bot."""

    @extend_schema(parameters=[shapes.LadderFilterSerializer], responses=BotSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A bot, with its status and rating."""
        return _described(request, id)

    @extend_schema(request=shapes.BotChangeSerializer, responses=BotSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Pauses, resumes, rolls back, or says who may play it."""
        wanted = checked(shapes.BotChangeSerializer, request.data)
        if "version" in wanted:
            authoring.roll_back(request.user, self.bot, wanted["version"])
        if wanted.get("listed"):
            listing.make_public(request.user, self.bot)
        if "open_to_play" in wanted:
            authoring.set_open_to_play(request.user, self.bot, wanted["open_to_play"])
        if "paused" in wanted:
            authoring.set_paused(request.user, self.bot, wanted["paused"])
        return _described(request, id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes a bot. Its results stay."""
        authoring.delete_bot(request.user, self.bot)
        return Response(status=204)


class Versions(InBot):
    """A bot's versions."""

    @extend_schema(
        parameters=[shapes.LadderFilterSerializer], responses=shapes.BotVersionSerializer(many=True)
    )
    def get(self, request: Request, id: int) -> Response:
        """A bot's versions, newest first."""
        season = _season_asked(request)
        page = self.paginate_queryset(self.bot.versions.order_by("-number")) or ()
        return self.get_paginated_response(
            [reading.version_json(version, request.user, season) for version in page]
        )


class Logs(InBot):
    """A bot's logs."""

    @extend_schema(responses=shapes.BotLogSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """A bot's logs, for its author alone."""
        authoring.require_owner(request.user, self.bot)
        logs = BotLog.objects.filter(version__bot=self.bot).select_related("version").order_by("-pk")
        return self.paged(logs, shapes.BotLogSerializer)


class Challenges(InBot):
    """A bot's challenges to others."""

    @extend_schema(request=shapes.ChallengeSerializer, responses={201: shapes.SeriesSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Starts an unrated series."""
        series = challenges.challenge(
            request.user, self.bot, **checked(shapes.ChallengeSerializer, request.data)
        )
        return Response(challenges.summary_of(series), 201)


class OneSeries(Route):
    """One series of matches."""

    @extend_schema(responses=shapes.SeriesSerializer)
    def get(self, request: Request, id: int) -> Response:
        """How a series stands."""
        return Response(challenges.summary_of(challenges.find_series(id)))


class LadderRoute(Route):
    """The leaderboard."""

    @extend_schema(
        parameters=[shapes.LadderFilterSerializer], responses=shapes.LadderRowSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The leaderboard, best first."""
        return self.paged(reading.leaderboard(_season_asked(request)), shapes.LadderRowSerializer)
