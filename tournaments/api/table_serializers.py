"""What the routes for directing online tables take and give."""

from rest_framework.serializers import BooleanField, CharField, DictField, FloatField, IntegerField, ListField

from core.api.serializers import Shape
from games.api.serializers.answers import SeatSerializer
from tournaments import limits


class AllTimeSerializer(Shape):
    """Time to add."""

    seconds = IntegerField(min_value=1, max_value=limits.ADDED_SECONDS)


class TimeSerializer(AllTimeSerializer):
    """Time to add, for one seat or for all four."""

    seat = IntegerField(min_value=0, max_value=3, required=False, allow_null=True)


class TableMessageSerializer(Shape):
    """What a director says."""

    text = CharField(max_length=limits.REASON_LENGTH)


class SubstituteSerializer(Shape):
    """Who takes which seat."""

    seat = IntegerField(min_value=0, max_value=3)
    player = CharField(max_length=limits.PLAYER_NAME, help_text="A username, or bot:NAME")


class AwardSerializer(Shape):
    """Which side wins, and why."""

    winner = IntegerField(min_value=0, max_value=1)
    reason = CharField(max_length=limits.REASON_LENGTH, required=False, allow_blank=True)


class LiveTableSerializer(Shape):
    """One online table, as the desk shows it."""

    match = IntegerField()
    table_number = IntegerField()
    table = IntegerField()
    url = CharField()
    status = CharField()
    paused = BooleanField()
    deal = IntegerField()
    deals = IntegerField()
    totals = ListField(child=IntegerField())
    turn = IntegerField(allow_null=True)
    clock = DictField(allow_null=True)
    wait_left = FloatField(allow_null=True)
    seats = SeatSerializer(many=True)


class LiveTablesSerializer(Shape):
    """All of an event's."""

    paused = BooleanField()
    results = LiveTableSerializer(many=True)
    next = CharField(allow_null=True)


class CallSerializer(Shape):
    """One thing that a player must be told."""

    kind = CharField(help_text="ready, playing, stand_in, won or lost")
    cause = CharField(allow_null=True)
    table = IntegerField()
    title = CharField()
    url = CharField()
    break_url = CharField(
        allow_null=True, help_text="Where a POST takes a break instead, if the event has them."
    )


class CallsSerializer(Shape):
    """All of one player's."""

    results = CallSerializer(many=True)
    next = CharField(allow_null=True)
