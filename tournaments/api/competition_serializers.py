"""What a competition's routes accept and answer."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    FileField,
    IntegerField,
    ListField,
)

from bots import limits
from core.api.serializers import Shape


class NewSubmissionSerializer(Shape):
    """A file to upload and enter, or one of your bots."""

    source = FileField(required=False, help_text="As `POST bots/` takes it.")  # type: ignore[assignment]
    name = CharField(
        max_length=limits.NAME_LENGTH, default="", help_text="For the upload. Left out, one is chosen."
    )
    bot = CharField(
        max_length=limits.NAME_LENGTH + 8, required=False, help_text="In place of source: NAME or NAME@3."
    )
    share_source = BooleanField(
        default=False, help_text="You agree that directors may read it. Needed where `open_sources` is true."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("source" in attrs) == ("bot" in attrs):
            raise serializers.ValidationError({"source": _("Give either source or bot.")})
        return attrs


class BotSubmissionSerializer(Shape):
    """One version that an entrant sent."""

    id = IntegerField()
    entry = IntegerField()
    status = CharField(help_text="checking, accepted or rejected")
    plays = BooleanField(help_text="It is its entry's last to have passed.")
    bot = CharField(allow_null=True, help_text="NAME@3, for its author alone.")
    reason = CharField(help_text="Why it was rejected. Its author gets the whole report.")
    source_shared = BooleanField()
    sent_at = DateTimeField()


class SourceFileSerializer(Shape):
    """One of a bot's files."""

    path = CharField()
    size = IntegerField()
    text = CharField(allow_null=True, help_text="Null if it is not text, or is too long. The zip has it.")


class SeriesMatchSerializer(Shape):
    """One match of a pairing's series. Its lists and numbers are by the pairing's sides."""

    number = IntegerField(help_text="From 1.")
    decks = IntegerField(help_text="Two matches with the same number were dealt the same cards.")
    turned = BooleanField(help_text="Side 0 was the replay's team 1.")
    totals = ListField(child=IntegerField())
    winner = IntegerField(allow_null=True)
    forfeited_by = IntegerField(allow_null=True)
    fault = CharField()
    replay = IntegerField(help_text="For `replays/ID/`.")
    replay_url = CharField()
