"""What the routes of a club's people accept and answer."""

from typing import Any

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    FloatField,
    IntegerField,
    ListField,
    SerializerMethodField,
)

from core.api.serializers import ModelShape, Shape
from tournaments import limits
from tournaments.models import Person, PersonClaim
from tournaments.services.records import OUTCOMES, Record


class ClubPersonSerializer(ModelShape[Person]):
    """One of a club's people."""

    url = CharField(source="get_absolute_url")

    class Meta:
        model = Person
        fields = ["id", "club", "name", "note", "user", "is_anonymous", "merged_into", "url"]
        read_only_fields = fields


class PersonNameSerializer(Shape):
    """What a person is called."""

    name = CharField(max_length=limits.PLAYER_NAME)
    note = CharField(
        max_length=limits.PERSON_NOTE, allow_blank=True, required=False, help_text="Tells namesakes apart."
    )


class PeopleFilterSerializer(Shape):
    """Which people to list."""

    q = CharField(
        max_length=limits.PLAYER_NAME,
        required=False,
        help_text="Part of a name, whatever its accents, case or apostrophe.",
    )
    near = CharField(
        max_length=limits.PLAYER_NAME, required=False, help_text="A whole name: lists who may be meant by it."
    )


class MergeSerializer(Shape):
    """Who gets the results."""

    into = IntegerField(min_value=1, max_value=2**62)


class AccountLinkSerializer(Shape):
    """A member's account."""

    username = CharField(max_length=150)


class PersonClaimSerializer(ModelShape[PersonClaim]):
    """An account that may be one of the club's people."""

    username = CharField(source="user.username")

    class Meta:
        model = PersonClaim
        fields = ["id", "person", "user", "username"]


class CompanionSerializer(Shape):
    """A record with, or against, one other person."""

    person = IntegerField(source="person.pk")
    name = CharField(source="person.label")
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()


class PersonRecordSerializer(Shape):
    """A person, and their play in the club."""

    id = IntegerField(source="person.pk")
    club = IntegerField(source="person.club_id")
    name = CharField(source="person.name")
    note = CharField(source="person.note")
    user = IntegerField(source="person.user_id", allow_null=True)
    is_anonymous = BooleanField(source="person.is_anonymous")
    merged_into = IntegerField(source="person.merged_into_id", allow_null=True)
    merged = SerializerMethodField(help_text="Those who were merged into them.")
    url = CharField(source="person.get_absolute_url")
    rating = FloatField(source="rating.rating", default=None, allow_null=True)
    place = IntegerField(allow_null=True, help_text="Null while the rating is provisional.")
    wins = IntegerField(source="rating.wins", default=0)
    draws = IntegerField(source="rating.draws", default=0)
    losses = IntegerField(source="rating.losses", default=0)
    history = SerializerMethodField(help_text="The `rating` after each `day` of play.")
    partners = CompanionSerializer(many=True)
    opponents = CompanionSerializer(many=True)

    def get_merged(self, record: Record) -> list[int]:
        """Their ids."""
        return list(record.person.merged.values_list("pk", flat=True))

    def get_history(self, record: Record) -> list[dict[str, Any]]:
        """Oldest first."""
        return [{"day": day.isoformat(), "rating": rating} for day, rating in record.history()]


class PersonMatchSerializer(Shape):
    """A match, from one player's side."""

    id = IntegerField()
    outcome = CharField(help_text=", ".join(OUTCOMES))
    totals = ListField(child=IntegerField(), help_text="Their own side's first.")
    partners = ListField(child=CharField())
    opponents = ListField(child=CharField())


class PersonEventSerializer(Shape):
    """One player's matches in an event."""

    tournament = IntegerField(source="event.pk")
    name = CharField(source="event.name")
    matches = PersonMatchSerializer(many=True)


class PersonDaySerializer(Shape):
    """One player's events on a day."""

    day = DateField()
    events = PersonEventSerializer(many=True)


class RegularSerializer(Shape):
    """Someone who could be entered."""

    person = IntegerField(source="person.pk")
    name = CharField(source="person.label")
    events_ago = IntegerField(allow_null=True, help_text="0 if they came last time; null if not lately.")
    last_partner = IntegerField(allow_null=True)


class PartnerKeySerializer(Shape):
    """The secret of an entry's link."""

    key = CharField(max_length=16, required=False, help_text="The `partner_key` that registering gave.")
