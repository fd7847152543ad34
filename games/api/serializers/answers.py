"""The shapes of the table routes' answers, for the schema. docs/api-tables.md explains each key."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
)

from core.api.serializers import Shape
from games.api.serializers.luck import ChancesSerializer


def _cards(**options: bool) -> ListField:
    return ListField(child=CharField(), **options)  # type: ignore[arg-type]


class SeatSerializer(Shape):
    seat = IntegerField()
    name = CharField()
    user = IntegerField(allow_null=True)
    username = CharField(allow_null=True)
    bot = CharField(allow_null=True)
    open = BooleanField()
    joined = BooleanField()
    present = BooleanField()
    disconnected = BooleanField()
    stand_in = CharField(allow_null=True)
    bank = FloatField()


class ViewSerializer(Shape):
    seat = IntegerField(allow_null=True)
    turn = IntegerField(allow_null=True)
    phase = CharField()
    deal = IntegerField()
    dealer = IntegerField()
    contract = ListField(child=DictField())
    hand = _cards(allow_null=True)
    upcard = CharField(allow_null=True)
    stock = IntegerField()
    hand_sizes = ListField(child=IntegerField())
    opened = ListField(child=BooleanField())
    melds = ListField(child=DictField())
    totals = ListField(child=IntegerField())


class SheetSerializer(Shape):
    deals = ListField(child=ListField(child=IntegerField()))
    totals = ListField(child=IntegerField())


class ScorecardSerializer(SheetSerializer):
    winner = IntegerField(allow_null=True)


class TableRowSerializer(Shape):
    id = IntegerField()
    status = CharField(help_text="waiting, playing or finished")
    title = CharField()
    url = CharField()
    rules = DictField()
    pace = FloatField()
    private = BooleanField()
    tournament = BooleanField()
    seats = SeatSerializer(many=True)
    created_at = DateTimeField()


class TableSerializer(TableRowSerializer):
    seq = IntegerField()
    revision = IntegerField()
    key = CharField(allow_null=True)
    maker = IntegerField(allow_null=True)
    event_url = CharField()
    hints = BooleanField()
    lesson = BooleanField()
    retry = DictField(allow_null=True)
    deals = IntegerField()
    seat = IntegerField(allow_null=True)
    view = ViewSerializer(allow_null=True)
    hands = ListField(child=_cards(), allow_null=True)
    clock = DictField(allow_null=True)
    sheet = SheetSerializer()
    summary = DictField(allow_null=True)
    pause = DictField(allow_null=True)
    paused = BooleanField()
    awaits_sandbox = BooleanField(help_text="Its uploaded bots wait for a worker to have room for them.")
    notices = ListField(child=DictField())
    fairness = DictField()
    watchers = IntegerField()
    chance = FloatField(allow_null=True, help_text="for a spectator, team 0's chance of winning")
    chat = DictField()
    result = DictField(allow_null=True)
    cause = CharField(allow_null=True, help_text="no_show, forfeit or awarded")
    stand_ins = ListField(child=DictField())
    scorecard = ScorecardSerializer(allow_null=True)
    match = IntegerField(allow_null=True)
    next_table = IntegerField(allow_null=True)


class OptionsSerializer(Shape):
    seq = IntegerField()
    view = ViewSerializer()
    actions = ListField(child=DictField())
    out = BooleanField()
    opening = DictField(allow_null=True)
    options = ListField(child=DictField())
    playable = _cards()
    why = CharField(allow_null=True)


class HintSerializer(Shape):
    actions = ListField(child=DictField())
    reason = CharField()


class ChatLineSerializer(Shape):
    id = IntegerField()
    user = IntegerField()
    name = CharField()
    seat = IntegerField(allow_null=True)
    text = CharField()
    preset = CharField(allow_null=True)
    at = DateTimeField()


class ChatRoomSerializer(Shape):
    results = ChatLineSerializer(many=True)
    next = CharField(allow_null=True)


class RecordSerializer(Shape):
    format = CharField()
    rules = DictField()
    players = ListField(child=CharField())
    deals = ListField(child=DictField())
    totals = ListField(child=IntegerField())
    winner = IntegerField(allow_null=True)
    stopped = DictField(required=False)
    in_progress = BooleanField(required=False)


class BroadcastSerializer(Shape):
    deal = IntegerField()
    frames = ListField(child=DictField())
    chances = ChancesSerializer()


class ReviewSerializer(Shape):
    status = CharField(help_text="none, working or done")
    marks = ListField(child=DictField())
