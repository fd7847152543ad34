"""The routes of tournaments, their entries, and their clubs' tables."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.services.access import find_club, require_director
from accounts.viewers import account_of
from core.api.serializers import checked
from core.api.views import Route
from core.ratelimit import address_of
from tournaments.api import serializers as shapes
from tournaments.api.match_serializers import TimerSerializer
from tournaments.api.serializers import EntrySerializer, TournamentSerializer
from tournaments.models import Tournament
from tournaments.reading import Event
from tournaments.services import (
    access,
    amending,
    entering,
    entries,
    events,
    partners,
    players,
    progress,
    ratings,
    wishes,
)


class Tournaments(Route):
    """The list of events."""

    @extend_schema(
        operation_id="tournaments_list",
        parameters=[shapes.TournamentFilterSerializer],
        responses=TournamentSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Lists the tournaments that you may see."""
        wanted = checked(shapes.TournamentFilterSerializer, request.query_params)
        visible = access.visible_tournaments(request.user).filter(**wanted)
        for tournament in visible.filter(advance_due=True):
            progress.catch_up(tournament)
        return self.paged(visible.prefetch_related("stages"), TournamentSerializer)

    @extend_schema(request=TournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Makes a tournament in a club that you direct."""
        settings = checked(TournamentSerializer, request.data)
        club = find_club(request.user, settings.pop("club_id"))
        return Response(
            TournamentSerializer(events.create_tournament(request.user, club, **settings)).data, 201
        )


class InTournament(Route):
    """A route of one event. It never shows a result without what follows from it."""

    tournament: Tournament
    # Methods that others than the club's directors may try.
    open_methods: tuple[str, ...] = ("GET",)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.tournament = access.find_tournament(request.user, kwargs["id"])
        if request.method not in self.open_methods:
            require_director(request.user, self.tournament.club)
        progress.catch_up(self.tournament)

    def described(self) -> Response:
        """The event as it now is."""
        return Response(TournamentSerializer(Tournament.objects.get(pk=self.tournament.pk)).data)


class OneTournament(InTournament):
    """One event."""

    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A tournament's settings and state."""
        return self.described()

    @extend_schema(request=TournamentSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Changes its settings."""
        settings = checked(TournamentSerializer, request.data, partial=True)
        settings.pop("club_id", None)
        events.change_settings(request.user, self.tournament, **settings)
        return self.described()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes a tournament."""
        events.delete_tournament(request.user, self.tournament)
        return Response(status=204)


class End(InTournament):
    """Ending an event early."""

    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Ends it now, with the standings as they are."""
        events.end_early(request.user, self.tournament)
        return self.described()

    @extend_schema(responses={200: TournamentSerializer})
    def delete(self, request: Request, id: int) -> Response:
        """Carries on after an early end."""
        events.resume(request.user, self.tournament)
        return self.described()


class Timer(InTournament):
    """The round timer."""

    @extend_schema(request=TimerSerializer, responses=TournamentSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Sets the round timer."""
        events.set_timer(request.user, self.tournament, **checked(TimerSerializer, request.data))
        return self.described()


class Seeding(InTournament):
    """The order of the entries."""

    @extend_schema(request=shapes.SeedingSerializer, responses=TournamentSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Seeds the entries in a given order, or by rating."""
        wanted = checked(shapes.SeedingSerializer, request.data)
        order = ratings.order_by_rating(self.tournament) if wanted["by_rating"] else wanted["order"]
        entries.set_seeding(request.user, self.tournament, order)
        return self.described()


class Entries(InTournament):
    """An event's entries."""

    @extend_schema(responses=EntrySerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The entries, with their players."""
        return self.paged(self.tournament.entries.prefetch_related("players"), EntrySerializer)

    @extend_schema(request=shapes.NewEntrySerializer, responses={201: shapes.EnteredSerializer})
    def post(self, request: Request, id: int) -> Response:
        """A director enters a pair, which counts as checked in."""
        wanted = checked(shapes.NewEntrySerializer, request.data)
        who = wanted.get("players") or players.people_with_ids(self.tournament, wanted["people"])
        [entry] = entering.add_entries(request.user, self.tournament, [(wanted["name"], who)])
        return Response(shapes.EnteredSerializer(entry).data, 201)


class Registrations(InTournament):
    """Entering oneself."""

    open_methods = ("POST",)

    @extend_schema(request=shapes.RegistrationSerializer, responses={201: shapes.RegisteredSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Registers you, or puts you on the waiting list. A partner who has an account is invited."""
        wanted = checked(shapes.RegistrationSerializer, request.data)
        entry = partners.register(
            account_of(request), self.tournament, wanted["name"], wanted.get("partner"), address_of(request)
        )
        return Response(shapes.RegisteredSerializer(entry).data, 201)


class OneEntry(InTournament):
    """One entry."""

    open_methods = ("PATCH",)

    @extend_schema(request=shapes.EntryChangeSerializer, responses=shapes.EnteredSerializer)
    def patch(self, request: Request, id: int, entry_id: int) -> Response:
        """Renames, replaces a player, seats, disqualifies, checks in or withdraws. Its own players may do the last two."""
        wanted = checked(shapes.EntryChangeSerializer, request.data)
        asked = {name: wanted[name] for name in wishes.WISHES if name in wanted}
        slips = []
        if not wanted or set(wanted) - {"status", *asked}:
            require_director(request.user, self.tournament.club)
            people = players.people_with_ids(self.tournament, wanted.get("people", []))
            entry = amending.amend(
                request.user,
                self.tournament,
                entry_id,
                wanted.get("name"),
                people or wanted.get("players"),
                wanted.get("respell", False),
            )
            slips = entry.slips
        if asked:
            entry = wishes.set_wishes(request.user, self.tournament, entry_id, **asked)
        if "status" in wanted:
            entry = entries.set_status(request.user, self.tournament, entry_id, wanted["status"])
        entry.slips = slips
        return Response(shapes.EnteredSerializer(entry).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, entry_id: int) -> Response:
        """Removes an entry."""
        entries.remove(request.user, self.tournament, entry_id)
        return Response(status=204)


class Standings(InTournament):
    """An event's standings."""

    @extend_schema(responses=shapes.StandingSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """The standings, with their tie-breaks."""
        return self.paged(Event(self.tournament).standings(), shapes.StandingSerializer)


class Audit(InTournament):
    """An event's log."""

    open_methods = ()

    @extend_schema(responses=shapes.AuditLineSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Who changed what, for directors."""
        return self.paged(self.tournament.audit_lines.select_related("actor"), shapes.AuditLineSerializer)


class Ratings(Route):
    """A club's ratings."""

    @extend_schema(responses=shapes.ClubRatingSerializer(many=True))
    def get(self, request: Request, club_id: int) -> Response:
        """The ratings of a club's players."""
        return self.paged(ratings.club_ratings(find_club(request.user, club_id)), shapes.ClubRatingSerializer)
