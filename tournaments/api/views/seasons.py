"""The routes of seasons, of past results, and of running an event again."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.access import find_club, require_director
from core.api.parser import StrictJSONParser
from core.api.serializers import checked
from core.api.views import Route
from core.refusals import NotFound
from tournaments import limits
from tournaments.api import season_serializers as shapes
from tournaments.api.season_serializers import RepeatSerializer, SeasonRowSerializer, SeasonSerializer
from tournaments.api.serializers import TournamentSerializer
from tournaments.api.views.events import InTournament
from tournaments.models import Season
from tournaments.past.sheet import PastChoices
from tournaments.services import past_results, repeats, seasons
from tournaments.services.season_tables import SeasonTable


class YearTable(Route):
    """The season that a club has without defining any."""

    @extend_schema(parameters=[shapes.SeasonFilterSerializer], responses=SeasonRowSerializer(many=True))
    def get(self, request: Request, club_id: int) -> Response:
        """A club's table for one year, by match points."""
        club = find_club(request.user, club_id)
        year = checked(shapes.SeasonFilterSerializer, request.query_params).get("year")
        standings = SeasonTable(Season.of_year(club, year or seasons.year_of(club))).standings
        return self.paged([row for row in standings if row.matches or row.points], SeasonRowSerializer)


class ClubSeasons(Route):
    """The seasons that a club has defined."""

    @extend_schema(responses=SeasonSerializer(many=True))
    def get(self, request: Request, club_id: int) -> Response:
        """Lists a club's seasons, latest first."""
        return self.paged(
            find_club(request.user, club_id).seasons.prefetch_related("left_out"), SeasonSerializer
        )

    @extend_schema(request=SeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request, club_id: int) -> Response:
        """Defines a season in a club that you direct."""
        club = find_club(request.user, club_id)
        require_director(request.user, club)
        season = seasons.create_season(request.user, club, **checked(SeasonSerializer, request.data))
        return Response(SeasonSerializer(season).data, 201)


class OneSeason(Route):
    """One season."""

    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A season's settings."""
        return Response(SeasonSerializer(seasons.find_season(request.user, id)).data)

    @extend_schema(request=SeasonSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Changes a season's settings."""
        season = seasons.find_season(request.user, id)
        require_director(request.user, season.club)
        settings = checked(SeasonSerializer, request.data, partial=True)
        return Response(SeasonSerializer(seasons.change_season(request.user, season, **settings)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes a season. Its events stay."""
        seasons.delete_season(request.user, seasons.find_season(request.user, id))
        return Response(status=204)


class SeasonStandings(Route):
    """A season's table."""

    @extend_schema(responses=SeasonRowSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """A season's standings, best first."""
        return self.paged(SeasonTable(seasons.find_season(request.user, id)).standings, SeasonRowSerializer)


class SeasonNights(Route):
    """A season's grid."""

    @extend_schema(responses=shapes.SeasonNightSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The nights that count in a season, latest first, with everyone's score."""
        table = SeasonTable(seasons.find_season(request.user, id))
        places = self.paginate_queryset(range(table.night_count)) or []
        nights = table.nights(places[0], len(places)) if places else []
        grid = table.grid(table.standings, nights, is_latest=0 in places)
        columns = [
            {
                "tournament": night.pk,
                "name": night.name,
                "played_on": night.played_on,
                "scores": [
                    {"person": record.person_id, **cell._asdict()}
                    for record, cells in grid
                    for cell in filter(None, [cells[index]])
                ],
            }
            for index, night in enumerate(nights)
        ]
        return self.get_paginated_response(shapes.SeasonNightSerializer(columns[::-1], many=True).data)


class PastResults(Route):
    """Importing a club's past."""

    parser_classes = [StrictJSONParser, MultiPartParser]

    @extend_schema(request=shapes.PastResultsSerializer, responses=shapes.PastImportSerializer)
    def post(self, request: Request, club_id: int) -> Response:
        """Reads a spreadsheet of past results and, unless it is a preview, stores the nights that are new."""
        club = find_club(request.user, club_id)
        require_director(request.user, club)
        wanted = checked(shapes.PastResultsSerializer, request.data)
        source = wanted.pop("file").read(limits.PAST_BYTES + 1) if "file" in wanted else wanted.pop("text")
        act = past_results.preview if wanted.pop("preview") else past_results.import_results
        return Response(
            shapes.PastImportSerializer(act(request.user, club, source, PastChoices(**wanted))).data
        )


class Copy(InTournament):
    """Running an event again."""

    @extend_schema(request=shapes.CopySerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Makes a new event with the same settings, and no entries or results."""
        copy = repeats.copy_event(
            request.user, self.tournament, **checked(shapes.CopySerializer, request.data)
        )
        return Response(TournamentSerializer(copy).data, 201)


class Repeating(InTournament):
    """How an event comes round by itself."""

    @extend_schema(responses=RepeatSerializer)
    def get(self, request: Request, id: int) -> Response:
        """How it repeats."""
        if self.tournament.repeat is None:
            raise NotFound(_("This event does not repeat."))
        return Response(RepeatSerializer(self.tournament.repeat).data)

    @extend_schema(request=RepeatSerializer, responses=RepeatSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Makes it repeat, on the weekday and at the time of its start."""
        repeat = repeats.start_repeat(
            request.user, self.tournament, **checked(RepeatSerializer, request.data)
        )
        return Response(RepeatSerializer(repeat).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Stops it repeating. Nights that are made already stay."""
        repeats.stop_repeat(request.user, self.tournament)
        return Response(status=204)
