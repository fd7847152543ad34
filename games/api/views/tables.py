"""The table routes."""

from typing import Any

from django.core.cache import cache
from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import ApiToken
from accounts.viewers import account_of
from core.api.serializers import checked
from core.live.regions import digest_of
from games.api.serializers import answers, bodies
from games.api.serializers.answers import TableSerializer
from games.models import Table
from games.services import advice, chances, chat, presence, tables
from games.tables import rows, sight, store
from games.tables.machine import play, seating
from games.tables.machine.state import TableState

BROADCAST_KEPT_SECONDS = 60


def _in_browser(request: Request) -> bool:
    return not isinstance(request.auth, ApiToken)


def _state(request: Request, table: TableState, status: int = 200) -> Response:
    return Response(sight.Scene(table).state_for(request.user.pk), status=status)


class Tables(GenericAPIView[Table]):
    @extend_schema(
        operation_id="tables_list",
        parameters=[bodies.LobbyFilterSerializer],
        responses=answers.TableRowSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The lobby, newest first."""
        wanted = checked(bodies.LobbyFilterSerializer, request.query_params)
        listed = tables.visible_tables(request.user).order_by("-pk")
        if wanted.get("status"):
            listed = listed.filter(status=wanted["status"])
        if wanted.get("mine"):
            listed = listed.filter(tables.own_tables(request.user))
        page = self.paginate_queryset(listed.prefetch_related("seats__user"))
        return self.get_paginated_response([sight.row_json(rows.without_log(table)) for table in page or ()])

    @extend_schema(request=bodies.NewTableSerializer, responses={201: TableSerializer})
    def post(self, request: Request) -> Response:
        """Makes a table. Play starts when every person has joined."""
        settings = checked(bodies.NewTableSerializer, request.data)
        places = [tables.place_named(name, request.user.pk) for name in settings.pop("seats")]
        if clock := settings.pop("clock", None):
            settings |= {"clock_turn": clock["turn"], "clock_bank": clock["bank"]}
        table = tables.create_table(places, account_of(request), **settings)
        return _state(request, store.load(table.pk), 201)


class TableRoute(APIView):
    """A route of one table. Asking counts as being there."""

    table: TableState

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        table = tables.table_for(request, kwargs["id"])
        self.table = presence.note_presence(table, request.user, _in_browser(request))


class OneTable(TableRoute):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The table as you may see it."""
        return _state(request, self.table)


class JoinTable(TableRoute):
    @extend_schema(request=bodies.JoinSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Takes the seat kept for you, or an open one."""
        wanted = checked(bodies.JoinSerializer, request.data)
        offer = seating.Offer(wanted.get("value", ""), wanted.get("commitment", ""))
        return _state(request, tables.join(id, account_of(request), wanted["seat"], offer=offer))


class Free(TableRoute):
    @extend_schema(request=bodies.FreeSeatSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Before play, the maker opens a seat that is taken or kept."""
        seat = checked(bodies.FreeSeatSerializer, request.data)["seat"]
        return _state(request, store.run(id, seating.FreeSeat(request.user.pk, seat)))


class AddBots(TableRoute):
    @extend_schema(request=bodies.SeatBotsSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The maker gives one seat, or all that are free, to a bot."""
        wanted = checked(bodies.SeatBotsSerializer, request.data)
        table = tables.seat_bots(id, account_of(request), wanted["bot"], wanted["seat"], wanted["kept"])
        return _state(request, table)


class Actions(TableRoute):
    @extend_schema(request=bodies.MoveSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Applies actions, whole or not at all."""
        move = checked(bodies.MoveSerializer, request.data)
        return _state(request, tables.make_move(id, request.user, **move))


class Shuffle(TableRoute):
    @extend_schema(request=bodies.ShuffleSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Mixes your own value into the next shuffle."""
        offer = checked(bodies.ShuffleSerializer, request.data)
        return _state(request, store.run(id, play.AddToShuffle(request.user.pk, **offer)))


class LeaveTable(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Frees your seat, or in play gives it to a stand-in."""
        return _state(request, store.run(id, seating.Leave(request.user.pk)))


class CloseTable(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The maker closes a table at which no other person plays."""
        return _state(request, store.run(id, seating.Close(request.user.pk)))


class ReadyForDeal(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """You have read the deal's summary."""
        return _state(request, store.run(id, play.Ready(request.user.pk)))


class ResumeSeat(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Takes your seat back from a stand-in."""
        return _state(request, store.run(id, play.Resume(request.user.pk)))


class Again(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The next table, with the same seats and settings."""
        following = tables.play_again(id, account_of(request), _in_browser(request))
        return _state(request, store.load(following.pk))


class Options(TableRoute):
    @extend_schema(request=bodies.SelectionSerializer, responses=answers.OptionsSerializer)
    def post(self, request: Request, id: int) -> Response:
        """What the selected cards can do, after the staged plays."""
        selection = checked(bodies.SelectionSerializer, request.data)
        return Response(advice.options(self.table, request.user, **selection))


class CoachHint(TableRoute):
    @extend_schema(request=bodies.StagedSerializer, responses=answers.HintSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The coach's advice. Refused in tournament play."""
        return Response(
            advice.suggest_move(self.table, request.user, **checked(bodies.StagedSerializer, request.data))
        )


class Chat(TableRoute):
    @extend_schema(responses=answers.ChatRoomSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The latest lines of your room."""
        return Response({"results": chat.recent_lines(self.table, request.user.pk), "next": None})

    @extend_schema(request=bodies.ChatSerializer, responses={201: answers.ChatLineSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Says a line in your room."""
        return Response(
            chat.say(id, request.user, **checked(bodies.ChatSerializer, request.data)), status=201
        )


class TableRecord(TableRoute):
    @extend_schema(responses=answers.RecordSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The record, of finished deals only."""
        return Response(store.record_of(self.table))


class Broadcast(TableRoute):
    @extend_schema(parameters=[bodies.BroadcastFilterSerializer], responses=answers.BroadcastSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A finished deal with open hands."""
        wanted = checked(bodies.BroadcastFilterSerializer, request.query_params)
        table = self.table
        deal = wanted.get("deal") or len(table.sheet)
        # Every screen asks as the deal ends, and one replay serves them all. The names may change, the cards never.
        asked = repr((table.id, table.created_at, deal, [seat.name for seat in table.seats], get_language()))
        key = f"open-hands.{digest_of(asked)}"
        return Response(
            cache.get_or_set(key, lambda: chances.broadcast_with_chances(table, deal), BROADCAST_KEPT_SECONDS)
        )
