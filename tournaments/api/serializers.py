"""What the routes for an event, its entries and its standings accept and answer."""

from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
)

from core.api.serializers import ModelShape, Shape
from games.api.serializers.bodies import RulesField
from tournaments import limits
from tournaments.formats import all_settings
from tournaments.formats.settings import Choice, Number, Setting
from tournaments.models import AuditLine, Entry, Tournament
from tournaments.ranking.tiebreaks import TIEBREAKS


def ids_field(**options: Any) -> ListField:
    """A list of rows' ids."""
    return ListField(child=IntegerField(min_value=1, max_value=2**62), **options)


def _names(**options: Any) -> ListField:
    return ListField(child=CharField(max_length=limits.PLAYER_NAME), min_length=1, max_length=2, **options)


def _field_for(setting: Setting) -> serializers.Field[Any, Any, Any, Any]:
    common: dict[str, Any] = {
        "source": f"format_settings.{setting.name}",
        "label": capfirst(setting.label),
        "help_text": setting.help_text or None,
        "required": False,
    }
    if isinstance(setting, Number):
        nullable = setting.default is None
        return IntegerField(min_value=setting.low, max_value=setting.high, allow_null=nullable, **common)
    if isinstance(setting, Choice):
        return ChoiceField(setting.choices(), **common)
    return BooleanField(**common)


class TournamentSerializer(ModelShape[Tournament]):
    """An event's settings and state. The settings that formats declare stand beside its own."""

    club = IntegerField(source="club_id", min_value=1, max_value=2**62)
    rules = RulesField(required=False)
    tiebreaks = ListField(child=ChoiceField(list(TIEBREAKS)), max_length=limits.TIEBREAKS, required=False)
    timer_seconds_left = IntegerField(read_only=True, allow_null=True)
    url = CharField(read_only=True)
    start_failure = CharField(
        source="failure_to_start", read_only=True, help_text="Why it did not start by itself, if it did not."
    )
    usual_rounds = IntegerField(read_only=True, allow_null=True)

    class Meta:
        model = Tournament
        fields = [
            *("id", "club", "name", "format", "venue", "rules", "tiebreaks", "capacity", "registration_open"),
            *(
                "starts_at",
                "place",
                "description",
                "round_minutes",
                "no_show_minutes",
                "turn_seconds",
                "bot_pace",
                "auto_advance",
                "auto_start",
                "start_failure",
                "first_table",
                "series_matches",
                "open_sources",
                "seed",
            ),
            *(
                "status",
                "usual_rounds",
                "played_on",
                "repeat",
                "ended_early",
                "timer_seconds_left",
                "url",
                "created_at",
                "finished_at",
            ),
        ]
        read_only_fields = ["status", "ended_early", "finished_at"]

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        declared = {name: _field_for(setting) for name, setting in all_settings().items()}
        return {**super().get_fields(), **declared}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        declared = attrs.pop("format_settings", {})
        return {**attrs, **declared}

    def validate_bot_pace(self, pace: float) -> float:
        if pace != pace:  # "nan" passes both bounds
            raise serializers.ValidationError(self.fields["bot_pace"].error_messages["invalid"])
        return pace


class TournamentFilterSerializer(Shape):
    """Which events to list."""

    club = IntegerField(required=False, min_value=1, max_value=2**62)


class EntrySerializer(ModelShape[Entry]):
    """A pair, or one player who enters alone."""

    players = serializers.SerializerMethodField()
    people = serializers.SerializerMethodField(help_text="Null for a bot, or a partner who is awaited.")
    uploads = serializers.ListField(
        child=CharField(),
        read_only=True,
        help_text="The versions of uploaded bots that play for it, as name@3.",
    )
    awaiting = serializers.SerializerMethodField(
        help_text="`answer` while an invited partner has not accepted, `partner` while there is none, or null."
    )

    class Meta:
        model = Entry
        fields = [
            "id",
            "name",
            "players",
            "people",
            "uploads",
            "awaiting",
            "status",
            "seed",
            "table_number",
            "apart",
        ]

    def get_players(self, entry: Entry) -> list[str]:
        return [player.name for player in entry.current_players]

    def get_people(self, entry: Entry) -> list[int | None]:
        return [player.person_id for player in entry.current_players]

    def get_awaiting(self, entry: Entry) -> str | None:
        """What the partner's place is waiting for."""
        place = entry.awaited
        if place is None:
            return None
        return "answer" if place.invited_id else "partner"


class WarningSerializer(Shape):
    code = CharField(help_text="already_entered, shared_name or near_match.")
    detail = CharField()


class EnteredSerializer(EntrySerializer):
    warnings = WarningSerializer(many=True, source="slips")

    class Meta(EntrySerializer.Meta):
        fields = [*EntrySerializer.Meta.fields, "warnings"]


class RegisteredSerializer(EnteredSerializer):
    """An entry, as whoever registered it sees it."""

    partner_url = CharField(
        help_text="The page on which a partner joins. Empty if there is no place to take."
    )

    class Meta(EnteredSerializer.Meta):
        fields = [*EnteredSerializer.Meta.fields, "partner_key", "partner_url"]


class NewEntrySerializer(Shape):
    """An entry that a director makes."""

    name = CharField(max_length=limits.ENTRY_NAME, allow_blank=True, default="")
    players = _names(required=False, help_text="Names; online, usernames or bot:NAME.")
    people = ids_field(required=False, min_length=1, max_length=2, help_text="In place of players.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("players" in attrs) == ("people" in attrs):
            raise serializers.ValidationError({"players": _("Give either players or people.")})
        return attrs


class RegistrationSerializer(Shape):
    """An entry that its own player makes."""

    name = CharField(max_length=limits.ENTRY_NAME, allow_blank=True, default="")
    partner = CharField(
        max_length=limits.PLAYER_NAME,
        required=False,
        help_text="Without one, the place is kept for whoever gets `partner_url`.",
    )


class EntryChangeSerializer(Shape):
    """What to change about an entry."""

    name = CharField(max_length=limits.ENTRY_NAME, allow_blank=True, required=False)
    players = _names(required=False)
    people = ids_field(required=False, min_length=1, max_length=2, help_text="In place of players.")
    respell = BooleanField(
        required=False, help_text="The players are the same people, in earlier rounds too."
    )
    status = ChoiceField(Entry.Status.choices, required=False)
    table_number = IntegerField(
        min_value=1,
        max_value=limits.TABLE_NUMBER,
        allow_null=True,
        required=False,
        help_text="A fixed table.",
    )
    apart = CharField(
        max_length=limits.APART_LABEL,
        allow_blank=True,
        allow_null=True,
        required=False,
        help_text="Entries that share this label are kept apart while the draw allows.",
    )


class SeedingSerializer(Shape):
    """A new seeding."""

    order = ids_field(max_length=limits.ENTRIES + limits.WAITING_LIST, default=list)
    by_rating = BooleanField(default=False)


class StandingSerializer(Shape):
    """One row of the standings."""

    rank = IntegerField()
    entry = IntegerField()
    name = CharField()
    players = ListField(child=CharField())
    withdrawn = BooleanField()
    disqualified = BooleanField()
    champion = BooleanField(help_text="The event is over, and this entry alone is first.")
    group = IntegerField(allow_null=True)
    group_rank = IntegerField(allow_null=True)
    still_in = BooleanField(help_text="It has a knockout match to come.")
    points = FloatField()
    played = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()
    average_points = FloatField(allow_null=True)
    tiebreaks = ListField(child=DictField())
    decided_by = CharField(allow_null=True)
    rounds = ListField(child=DictField())


class AuditLineSerializer(ModelShape[AuditLine]):
    """One line of an event's log."""

    actor = CharField(source="actor_name")
    text = CharField()

    class Meta:
        model = AuditLine
        fields = ["id", "at", "actor", "action", "text"]


class ClubRatingSerializer(Shape):
    """One player's rating in a club."""

    person = IntegerField(source="person_id")
    name = CharField(source="person.label")
    user = IntegerField(source="person.user_id", allow_null=True)
    matches = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()
    rating = FloatField()
    doubt = FloatField(help_text="Two standard deviations.")
