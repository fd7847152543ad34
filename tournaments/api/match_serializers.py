"""The API's shapes for an event's rounds, matches and results."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    ListField,
)

from core.api.serializers import ModelShape, Shape
from engine.scoring import totals_of
from tournaments import limits
from tournaments.api.serializers import ids_field
from tournaments.models import Pairing, Round
from tournaments.services.results import KEEP, REPLAY


def _pairs(**options: Any) -> ListField:
    return ListField(child=ListField(child=IntegerField()), **options)


class RoundSerializer(ModelShape[Round]):
    """A round, or a draft of one."""

    class Meta:
        model = Round
        fields = ["id", "number", "knockout", "published_at"]


class DrawSerializer(Shape):
    """The round to draw."""

    number = IntegerField(min_value=1, max_value=10**6)
    publish = BooleanField(default=True, help_text="False leaves a draft that only directors see.")
    draft = IntegerField(required=False, help_text="The id of the draft that you saw. 409 if it is gone.")


class SwapSerializer(Shape):
    """Two entries to swap in a draft."""

    entries = ids_field(min_length=2, max_length=2)


class AddedTableSerializer(Shape):
    """The entries of a table to add."""

    entries = ids_field(
        min_length=2, max_length=4, required=False, help_text="Left out, the draw chooses them."
    )


class TimerSerializer(Shape):
    """What to do to the round timer."""

    action = ChoiceField(["start", "pause", "move", "clear"])
    minutes = IntegerField(min_value=-limits.MINUTES, max_value=limits.MINUTES, required=False)


class SeriesScoreSerializer(Shape):
    """How the series of a competition's pairing stands. Lists are by side."""

    length = IntegerField()
    played = IntegerField()
    wins = ListField(child=IntegerField())
    draws = IntegerField()
    forfeits = ListField(child=IntegerField())
    points = ListField(
        child=IntegerField(), help_text="Over all its matches, with the penalty for each forfeit."
    )
    decided_by = CharField(help_text="matches, points or seed. Empty while it has no winner.")


class MatchSerializer(ModelShape[Pairing]):
    """A match or a bye in an event."""

    round = IntegerField(source="round.number")
    stage = CharField(source="stage.name", help_text="main, knockout or plate")
    group = IntegerField(source="stage.group", allow_null=True)
    title = CharField(help_text="Such as “Semi-final”. Empty outside knockouts and groups.")
    side_ready = IntegerField(
        allow_null=True, help_text="In an online league, the side that offers to play now."
    )
    sides = _pairs()
    deals = _pairs(help_text="Empty if the result is totals alone.")
    totals = ListField(child=IntegerField(), allow_null=True, source="given_totals")
    series = SeriesScoreSerializer(allow_null=True)
    flags = ListField(child=CharField())
    absent = ids_field()
    outcome = CharField()
    status = CharField(help_text=", ".join(Pairing.Status.values))

    class Meta:
        model = Pairing
        fields = [
            *(
                "id",
                "tournament",
                "round",
                "status",
                "sides",
                "slot",
                "table_number",
                "table",
                "flags",
                "version",
            ),
            *("deals", "totals", "outcome", "winner", "absent", "dispute"),
            *("stage", "group", "title", "side_ready", "series"),
        ]


class SheetLinkSerializer(Shape):
    """The lasting link by which a match's players report it."""

    match = IntegerField()
    url = CharField()


class MatchFilterSerializer(Shape):
    """Which matches to list."""

    round = IntegerField(required=False, min_value=1, max_value=10**6)


class VersionSerializer(Shape):
    """The version of a match that a change is meant for."""

    version = IntegerField(
        required=False, help_text="As you last read it. Needed to change someone else's result."
    )


class CorrectionSerializer(VersionSerializer):
    """A change to a result that later matches may rest on."""

    later = ChoiceField(
        [KEEP, REPLAY], required=False, help_text="What becomes of later matches if the winner changes."
    )


class _Points(IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return int(data)


class ResultSerializer(CorrectionSerializer):
    """A score card: both sides' points in each deal, or else their totals alone."""

    deals = ListField(
        child=ListField(child=_Points(), min_length=2, max_length=2),
        max_length=limits.DEALS_ON_A_CARD,
        required=False,
    )
    totals = ListField(
        child=_Points(), min_length=2, max_length=2, required=False, help_text="In place of deals."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "deals" not in attrs and "totals" not in attrs:
            raise serializers.ValidationError({"deals": _("Give deals, or else totals.")})
        # A match as it was read may be sent back whole.
        if attrs.get("deals") and "totals" in attrs:
            if tuple(attrs.pop("totals")) != totals_of(attrs["deals"]):
                raise serializers.ValidationError({"totals": _("The deals do not add up to these totals.")})
        elif "totals" in attrs:
            attrs.pop("deals", None)
        return attrs


class ForfeitSerializer(CorrectionSerializer):
    """The entries that forfeit."""

    absent = ids_field(min_length=1, max_length=4)
