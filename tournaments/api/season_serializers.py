"""The shapes of seasons, copies, repeats and past results in the API."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    FileField,
    FloatField,
    IntegerField,
    JSONField,
    ListField,
)

from core.api.serializers import ModelShape, Shape
from tournaments import limits
from tournaments.models import Repeat, Season
from tournaments.past.layout import ROLES
from tournaments.past.values import ORDERS
from tournaments.roster import ENCODINGS
from tournaments.roster import limits as roster_limits
from tournaments.services import repeats


class EventIdsField(ListField):
    """Events, by id."""

    child = IntegerField(min_value=1, max_value=2**62)

    def to_representation(self, data: Any) -> list[int]:
        """The ids of a relation's events."""
        return sorted(event.pk for event in data.all())


class PointsNumber(FloatField):
    """Points, given as a whole number where they are one."""

    def to_representation(self, value: float) -> Any:
        """10, and not 10.0."""
        return int(value) if value == int(value) else value


class SeasonSerializer(ModelShape[Season]):
    """A season that a club has defined. An event counts in it by its `played_on`."""

    club = IntegerField(source="club_id", read_only=True)
    placing_points = ListField(
        child=PointsNumber(), max_length=limits.ENTRIES, required=False, allow_null=True
    )
    left_out = EventIdsField(max_length=limits.LEFT_OUT, required=False)
    url = CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Season
        fields = [
            *("id", "club", "name", "start", "end", "scoring", "placing_points", "best"),
            *("byes_count", "venue", "named", "left_out", "url"),
        ]

    def validate_placing_points(self, points: list[float] | None) -> list[float]:
        """A season by match points may send null."""
        return points or []


class SeasonRowSerializer(Shape):
    """One person's row of a season's table."""

    rank = IntegerField(help_text="Equal points share one.")
    person = IntegerField(source="person_id")
    name = CharField(source="person.label")
    user = IntegerField(source="person.user_id", allow_null=True)
    points = FloatField()
    dropped_points = FloatField(help_text="Those of the nights that are not among their best.")
    events = IntegerField()
    matches = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()
    average_margin = FloatField()


class SeasonFilterSerializer(Shape):
    """Which of a club's years to show."""

    year = IntegerField(required=False, min_value=2000, max_value=3000)


class NightScoreSerializer(Shape):
    """What one person scored on one night."""

    person = IntegerField()
    points = FloatField()
    place = IntegerField(allow_null=True)
    dropped = BooleanField(source="is_dropped")
    disqualified = BooleanField(source="is_disqualified")


class SeasonNightSerializer(Shape):
    """One column of a season's grid."""

    tournament = IntegerField()
    name = CharField()
    played_on = DateField()
    scores = NightScoreSerializer(many=True)


class CopySerializer(Shape):
    """When the copy of an event starts, and its name if that is to differ."""

    starts_at = DateTimeField(required=False, allow_null=True)
    name = CharField(required=False, max_length=limits.TOURNAMENT_NAME)


class RepeatSerializer(ModelShape[Repeat]):
    """How a night repeats, on the club's own calendar and clock."""

    description = serializers.SerializerMethodField()

    class Meta:
        model = Repeat
        fields = ["id", "every", "description", "time", "first_day", "last_day"]
        read_only_fields = ["time", "first_day", "last_day"]

    def get_description(self, repeat: Repeat) -> str:
        """Such as "The second Tuesday of each month"."""
        return repeats.in_words(repeat)


class PastResultsSerializer(Shape):
    """A sheet of past results, as `text` or a `file`, and the answers to what its preview asked."""

    text = CharField(required=False, trim_whitespace=False, max_length=limits.PAST_BYTES)
    file = FileField(required=False)
    preview = BooleanField(default=False)
    encoding = ChoiceField(list(ENCODINGS), required=False)
    sheet = CharField(required=False, max_length=roster_limits.SHEET_NAME)
    columns = ListField(child=ChoiceField(list(ROLES)), max_length=roster_limits.COLUMNS, required=False)
    date_order = ChoiceField(ORDERS, required=False)
    wins = ChoiceField(["low", "high"], required=False)
    event_name = CharField(required=False, max_length=limits.TOURNAMENT_NAME)
    people = JSONField(required=False, help_text="For each name in doubt, the `value` of one of its answers.")
    skip_errors = BooleanField(required=False)

    def validate_people(self, people: Any) -> Any:
        """Refuses anything but names with their answers."""
        if not isinstance(people, dict) or len(people) > limits.PAST_QUESTIONS:
            raise serializers.ValidationError(
                _("Give an object of at most %(most)d names.") % {"most": limits.PAST_QUESTIONS}
            )
        if not all(
            len(name) <= limits.PLAYER_NAME and isinstance(who, int | str | None)
            for name, who in people.items()
        ):
            raise serializers.ValidationError(_("Give each name a person's id, another spelling, or null."))
        return people

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Refuses a request with no sheet, or two."""
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError(_("Send either `text` or a `file`."))
        return attrs


class PastColumnSerializer(Shape):
    """A column, and what it was taken for."""

    heading = CharField()
    example = CharField()
    role = CharField()


class PastResultSerializer(Shape):
    """A match, or one side's total for a night."""

    row = IntegerField()
    day = DateField()
    event = CharField()
    sides = ListField(child=ListField(child=CharField()))
    totals = ListField(child=PointsNumber())


class RowRemarkSerializer(Shape):
    """Why a row gives no result."""

    row = IntegerField()
    reason = CharField()
    text = CharField()


class PastAnswerSerializer(Shape):
    """One way to settle a question."""

    value = JSONField(allow_null=True)
    label = CharField()  # type: ignore[assignment]


class PastQuestionSerializer(Shape):
    """Send an answer's `value` as `choice`, or for `people`, under `name` in it."""

    choice = CharField()
    name = CharField()
    text = CharField()
    answers = PastAnswerSerializer(many=True)


class PastImportSerializer(Shape):
    """What a sheet would add, or has added. With no `questions`, every row that is not blank is accounted for."""

    columns = PastColumnSerializer(source="sheet.columns", many=True)
    questions = PastQuestionSerializer(source="sheet.open_questions", many=True)
    results = PastResultSerializer(source="sheet.results", many=True)
    skipped = RowRemarkSerializer(source="sheet.skipped", many=True)
    errors = RowRemarkSerializer(source="sheet.errors", many=True)  # type: ignore[assignment]
    notes = ListField(source="sheet.notes", child=CharField())
    new_people = ListField(child=CharField(), help_text="In a preview, those whom it would add to the club.")
    tournaments = serializers.SerializerMethodField()

    def get_tournaments(self, plan: Any) -> list[int]:
        """The events that were made."""
        return [event.pk for event in plan.events]
