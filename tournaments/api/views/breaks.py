"""The route of a player's own break."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.viewers import account_of
from tournaments.api.serializers import EntrySerializer
from tournaments.api.views.events import InTournament
from tournaments.services import breaks


class OwnBreak(InTournament):
    """Your break, in an event that people drop in to."""

    open_methods = ("POST", "DELETE")

    @extend_schema(request=None, responses={200: EntrySerializer})
    def post(self, request: Request, id: int) -> Response:
        """You get no new table. One of yours that has not begun is called off."""
        return Response(EntrySerializer(breaks.set_break(account_of(request), self.tournament, True)).data)

    @extend_schema(responses={200: EntrySerializer})
    def delete(self, request: Request, id: int) -> Response:
        """You are ready to play again."""
        return Response(EntrySerializer(breaks.set_break(account_of(request), self.tournament, False)).data)
