"""The routes of announcements and of a club's calendar link, with what they accept and answer."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField

from accounts.services.access import find_club
from core.addresses import public_url
from core.api.serializers import ModelShape, Shape, checked
from core.api.views import Route
from tournaments.api.views.events import InTournament
from tournaments.models import Announcement
from tournaments.services import announcements, calendar


class AnnouncementSerializer(ModelShape[Announcement]):
    """A few words from a director."""

    class Meta:
        model = Announcement
        fields = ["id", "text", "at"]


class CalendarLinkSerializer(Shape):
    """Where to subscribe to a club's events."""

    url = CharField(help_text="For a private club it holds your own key, and needs no other credential.")


class Announcements(InTournament):
    """An event's announcements."""

    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Those that are up, newest first."""
        return self.paged(self.tournament.announcements.all(), AnnouncementSerializer)

    @extend_schema(request=AnnouncementSerializer, responses={201: AnnouncementSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Shows one on every open page of the event, and on the projector."""
        text = checked(AnnouncementSerializer, request.data)["text"]
        return Response(
            AnnouncementSerializer(announcements.announce(request.user, self.tournament, text)).data, 201
        )


class OneAnnouncement(InTournament):
    """One announcement."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, announcement_id: int) -> Response:
        """Takes it down."""
        announcements.take_down(request.user, self.tournament, announcement_id)
        return Response(status=204)


class CalendarLink(Route):
    """Your link to a club's calendar."""

    @extend_schema(responses=CalendarLinkSerializer)
    def get(self, request: Request, club_id: int) -> Response:
        """The address of the club's iCalendar feed."""
        club = find_club(request.user, club_id)
        return Response({"url": public_url(request, calendar.feed_path(request.user, club))})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: int) -> Response:
        """Stops your link to a private club's feed. The next GET gives a new one."""
        calendar.forget_key(request.user, find_club(request.user, club_id))
        return Response(status=204)
