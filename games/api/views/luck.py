"""The routes of luck, and of the chance of winning."""

from dataclasses import asdict

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from core.refusals import NotFound
from games.api.serializers import luck as answers
from games.api.views.tables import TableRoute
from games.services import chances, luck, matches, review

NO_FIGURES = {"matches": 0, "deals": 0} | dict.fromkeys(["margin", "luck", "adjusted_margin", "give_or_take"])


class LuckOfMatch(APIView):
    @extend_schema(responses=answers.MatchLuckSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What the cards were worth in a finished match. Asking has a worker find out, if none has."""
        match = matches.find_for(request, id)
        luck.request_luck(match)
        seat = match.seats.filter(user=request.user.pk or 0).first()
        told = luck.luck_for(match, seat.seat % 2 if seat else None)
        return Response(
            {
                "status": luck.luck_status(match),
                "deals": match.luck or [],
                "luck": round(sum(match.luck), 1) if match.luck else None,
                "text": told.sentence if told else None,
            }
        )


class LuckOfPlayer(APIView):
    @extend_schema(responses=answers.PlayerLuckSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A player's lead a deal, with luck taken out."""
        player = User.objects.filter(pk=id).first()
        if player is None:
            raise NotFound(_("There is no such player."))
        history = matches.history_of(player, request.user)
        working = luck.request_luck_of_history(player, history)
        figures = luck.luck_of_history(history)
        return Response({**(asdict(figures) if figures else NO_FIGURES), "working": working})


class ChancesOfMatch(APIView):
    @extend_schema(responses=answers.ChancesSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The chance of winning after every action of a finished match, and its turning points."""
        match = matches.find_for(request, id)
        record = match.record
        if record is None:
            raise NotFound(_("This match has no record of its play."))
        return Response(chances.chances_json(review.frames_by_deal(record), match.players))


class ChancesAtTable(TableRoute):
    @extend_schema(responses=answers.PublicChancesSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The chance of winning after every move so far, from public cards alone."""
        return Response(chances.public_chances(self.table))
