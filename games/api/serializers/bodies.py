"""What the table routes and the socket accept."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.api.serializers import Shape
from engine import PushError, Rules
from games import limits
from games.tables.presets import PRESETS


@extend_schema_field({"type": "object", "description": "House rules.", "additionalProperties": {}})
class RulesField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return Rules.from_json(data).to_json()
        except PushError as error:
            raise serializers.ValidationError(str(error)) from None


def _actions(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), max_length=limits.ACTIONS_PER_MOVE, **options)


def _seat() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=3, allow_null=True, default=None)


class ClockSerializer(Shape):
    turn = serializers.IntegerField(
        min_value=limits.SHORTEST_TURN, max_value=limits.LONGEST_TURN, default=limits.DEFAULT_TURN
    )
    bank = serializers.IntegerField(min_value=0, max_value=limits.LARGEST_BANK, default=limits.DEFAULT_BANK)


class NewTableSerializer(Shape):
    seats = serializers.ListField(
        child=serializers.CharField(max_length=150, allow_null=True), min_length=4, max_length=4
    )
    rules = RulesField(default=dict)
    pace = serializers.FloatField(min_value=0, max_value=limits.LONGEST_PACE, default=1)
    clock = ClockSerializer(allow_null=True, required=False)
    private = serializers.BooleanField(default=False)

    def validate_pace(self, pace: float) -> float:
        if pace != pace:  # "nan" passes both bounds
            raise serializers.ValidationError(self.fields["pace"].error_messages["invalid"])
        return pace


class JoinSerializer(Shape):
    seat = _seat()
    commitment = serializers.CharField(max_length=64, required=False)
    value = serializers.RegexField(limits.SHUFFLE_VALUE, max_length=64, required=False)


class FreeSeatSerializer(Shape):
    seat = serializers.IntegerField(min_value=0, max_value=3)


class SeatBotsSerializer(Shape):
    bot = serializers.CharField(max_length=40, default="greedy")
    seat = _seat()
    kept = serializers.BooleanField(default=True, help_text="Whether seats kept for people are given too.")


class MoveSerializer(Shape):
    seq = serializers.IntegerField(min_value=-(2**31), max_value=2**31)
    actions = _actions(min_length=1)
    id = serializers.CharField(max_length=limits.MOVE_ID_LENGTH, allow_blank=True, default="")


class StagedSerializer(Shape):
    staged = _actions(default=list)


class SelectionSerializer(StagedSerializer):
    cards = serializers.ListField(child=serializers.CharField(max_length=8), max_length=108, default=list)


class ShuffleSerializer(Shape):
    commitment = serializers.CharField(max_length=64)
    value = serializers.RegexField(limits.SHUFFLE_VALUE, max_length=64)


class ChatSerializer(Shape):
    text = serializers.CharField(max_length=limits.CHAT_LENGTH, allow_blank=True, default="")
    preset = serializers.ChoiceField(list(PRESETS), required=False)


class LobbyFilterSerializer(Shape):
    status = serializers.ChoiceField(["waiting", "playing", "finished"], required=False)
    mine = serializers.BooleanField(required=False)


class BroadcastFilterSerializer(Shape):
    deal = serializers.IntegerField(min_value=1, max_value=limits.LAST_DEAL, required=False)


class PositionSerializer(Shape):
    deal = serializers.IntegerField(min_value=1, max_value=limits.LAST_DEAL)
    action = serializers.IntegerField(
        min_value=0, max_value=limits.LAST_ACTION, help_text="How many of the deal's actions come before it."
    )
