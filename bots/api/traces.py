"""The route that gives an author their bot's side of a match."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DictField, IntegerField, ListField

from bots import limits
from bots.traces.reading import own_side_of
from core.api.serializers import Shape
from core.api.views import Route
from core.refusals import NotFound
from games.services import matches


class OwnSeatSerializer(Shape):
    """A seat that one of your bots held."""

    seat = IntegerField()
    bot = CharField(source="version.ref")
    seed = IntegerField()
    log = CharField(allow_null=True, help_text="What it wrote before its first decision.")


class BotCallSerializer(Shape):
    """One `act` that your bot was sent, and its answer."""

    at = CharField(help_text="The deal, a dot, and how many of its actions came before: 2.14.")
    seat = IntegerField()
    view = DictField()
    events = ListField(child=DictField())
    time_left_ms = IntegerField()
    actions = ListField(child=DictField(), help_text="None at all where it forfeited.")
    log = CharField(allow_null=True, help_text="Null if what it wrote has not been kept.")


class OwnMatchSerializer(Shape):
    """Your bot's side of a match."""

    match = IntegerField(source="match.pk")
    rules = DictField(source="match.rules")
    fault = CharField(allow_blank=True)
    seats = OwnSeatSerializer(many=True)
    decisions = BotCallSerializer(many=True)


class MatchDecisions(Route):
    """A match, as the asker's bot met it."""

    @extend_schema(responses=OwnMatchSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Each message that your bot was sent in a match, with its answer and its log. For its author alone."""
        own = own_side_of(matches.find_for(request, id), request.user)
        if own is None or not own.seats:
            message = _(
                "No decisions of a bot of yours are kept for this match. They are kept for %(days)d days."
            )
            raise NotFound(message % {"days": limits.REPLAY_DAYS})
        return Response(OwnMatchSerializer(own).data)
