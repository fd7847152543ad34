"""The table routes."""

from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import ApiToken
from accounts.viewers import account_of
from core.api.serializers import checked
from games.api.serializers import answers, bodies
from games.api.serializers.answers import TableSerializer
from games.models import Seat, Table
from games.tables import advice, chat, moves, presence, seating, sight
from games.tables.log import record_of
from games.tables.sight import Scene


def _in_browser(request: Request) -> bool:
    return not isinstance(request.auth, ApiToken)


def _state(request: Request, table_id: int, status: int = 200) -> Response:
    return Response(Scene(Table.objects.get(pk=table_id)).state_for(request.user.pk), status=status)


class Tables(GenericAPIView[Table]):
    @extend_schema(
        operation_id="tables_list",
        parameters=[bodies.LobbyFilterSerializer],
        responses=answers.TableRowSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The lobby, newest first."""
        wanted = checked(bodies.LobbyFilterSerializer, request.query_params)
        tables = seating.visible_tables(request.user).order_by("-pk")
        if wanted.get("status"):
            tables = tables.filter(status=wanted["status"])
        if wanted.get("mine"):
            tables = tables.filter(seating.own_tables(request.user))
        page = self.paginate_queryset(
            tables.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
        )
        return self.get_paginated_response(
            [sight.row_json(table, list(table.seats.all())) for table in page or ()]
        )

    @extend_schema(request=bodies.NewTableSerializer, responses={201: TableSerializer})
    def post(self, request: Request) -> Response:
        """Makes a table. Play starts when every person has joined."""
        settings = checked(bodies.NewTableSerializer, request.data)
        places = [seating.place_named(name) for name in settings.pop("seats")]
        if clock := settings.pop("clock", None):
            settings |= {"clock_turn": clock["turn"], "clock_bank": clock["bank"]}
        return _state(request, seating.create_table(places, account_of(request), **settings).pk, 201)


class TableRoute(APIView):
    table: Table

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.table = seating.table_for(request, kwargs["id"])
        if presence.note_presence(self.table, request.user, _in_browser(request)):
            self.table.refresh_from_db()


class OneTable(TableRoute):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The table as you may see it."""
        return Response(Scene(self.table).state_for(request.user.pk))


class Join(TableRoute):
    @extend_schema(request=bodies.JoinSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Takes the seat kept for you, or an open one."""
        seating.join(id, account_of(request), checked(bodies.JoinSerializer, request.data)["seat"])
        return _state(request, id)


class SeatBots(TableRoute):
    @extend_schema(request=bodies.SeatBotsSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The maker gives one seat, or all that are free, to a bot."""
        wanted = checked(bodies.SeatBotsSerializer, request.data)
        seating.seat_bots(id, account_of(request), wanted["bot"], wanted["seat"])
        return _state(request, id)


class Actions(TableRoute):
    @extend_schema(request=bodies.MoveSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Applies actions, whole or not at all."""
        moves.make_move(id, request.user, **checked(bodies.MoveSerializer, request.data))
        return _state(request, id)


class Shuffle(TableRoute):
    @extend_schema(request=bodies.ShuffleSerializer, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Mixes your own value into the next shuffle."""
        moves.add_to_shuffle(id, request.user, **checked(bodies.ShuffleSerializer, request.data))
        return _state(request, id)


class Leave(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Frees your seat, or in play gives it to a stand-in."""
        seating.leave(id, account_of(request))
        return _state(request, id)


class Close(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The maker closes a table at which no other person plays."""
        seating.close(id, account_of(request))
        return _state(request, id)


class Ready(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """You have read the deal's summary."""
        moves.mark_ready(id, request.user)
        return _state(request, id)


class Resume(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Takes your seat back from a stand-in."""
        moves.resume(id, request.user)
        return _state(request, id)


class Again(TableRoute):
    @extend_schema(request=None, responses=TableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The next table, with the same seats and settings."""
        return _state(request, seating.play_again(id, account_of(request), _in_browser(request)).pk)


class Options(TableRoute):
    @extend_schema(request=bodies.SelectionSerializer, responses=answers.OptionsSerializer)
    def post(self, request: Request, id: int) -> Response:
        """What the selected cards can do, after the staged plays."""
        selection = checked(bodies.SelectionSerializer, request.data)
        return Response(advice.options(Scene(self.table), request.user, **selection))


class Hint(TableRoute):
    @extend_schema(request=bodies.StagedSerializer, responses=answers.HintSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The coach's advice. Refused in tournament play."""
        return Response(
            advice.hint(Scene(self.table), request.user, **checked(bodies.StagedSerializer, request.data))
        )


class Chat(TableRoute):
    @extend_schema(responses=answers.ChatRoomSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The latest lines of your room."""
        seated = bool(request.user.pk) and self.table.seats.filter(user=request.user.pk, joined=True).exists()
        return Response({"results": chat.recent_lines(self.table, seated), "next": None})

    @extend_schema(request=bodies.ChatSerializer, responses={201: answers.ChatLineSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Says a line in your room."""
        return Response(
            chat.say(id, request.user, **checked(bodies.ChatSerializer, request.data)), status=201
        )


class Record(TableRoute):
    @extend_schema(responses=answers.RecordSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The record, of finished deals only."""
        return Response(record_of(self.table))


class Broadcast(TableRoute):
    @extend_schema(parameters=[bodies.BroadcastFilterSerializer], responses=answers.BroadcastSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A finished deal with open hands."""
        wanted = checked(bodies.BroadcastFilterSerializer, request.query_params)
        return Response(sight.broadcast(self.table, wanted.get("deal")))
