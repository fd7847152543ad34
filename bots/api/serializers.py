"""What the bot routes accept and answer."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    FileField,
    FloatField,
    IntegerField,
    ListField,
)

from bots import limits
from core.api.serializers import Shape


class UploadSerializer(Shape):
    """A new bot, or a new version of one."""

    name = CharField(
        max_length=limits.NAME_LENGTH, help_text="The name of one of your bots makes a new version of it."
    )
    source = FileField(help_text="A .py, .wasm or .zip file.")  # type: ignore[assignment]


class FiguresSerializer(Shape):
    """A rating, and the results behind it."""

    rating = FloatField()
    low = FloatField(help_text="Of the 95% interval.")
    high = FloatField()
    provisional = BooleanField()
    matches = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()
    forfeits = IntegerField()


class NamedSerializer(FiguresSerializer):
    """A bot's name and figures."""

    name = CharField()
    url = CharField()
    owner = CharField(allow_null=True)
    built_in = BooleanField()
    version = IntegerField(allow_null=True)


class BotSerializer(NamedSerializer):
    """A bot, with its status and rating."""

    id = IntegerField()
    former_name = CharField(help_text="For its author: its name until a built-in bot took that, or empty.")
    listed = BooleanField(help_text="False while only its author can find it.")
    status = CharField(help_text="checking, active, rejected or paused")
    reason = CharField()
    playing = IntegerField(allow_null=True, help_text="The version on the ladder.")
    rated_version = IntegerField(allow_null=True, help_text="The version that the figures are of.")
    kept_in = ListField(
        child=DictField(),
        required=False,
        help_text="For its author, when asked for alone: the `name`, `url` and `ref` of events that keep another version.",
    )
    open_to_play = BooleanField(help_text="Whether others may seat it at friendly tables.")


class LadderRowSerializer(NamedSerializer):
    """One row of the leaderboard."""

    rank = IntegerField(allow_null=True, help_text="Null for a version with no rated match.")
    paused = BooleanField(help_text="It was paused when its season ended.")
    bot = IntegerField()


class LadderFilterSerializer(Shape):
    """Which season's figures to show."""

    season = IntegerField(required=False, min_value=1, max_value=10**6)


class BotFilterSerializer(Shape):
    """Which bots to list."""

    mine = BooleanField(required=False)


class BotChangeSerializer(Shape):
    """What an author may change."""

    paused = BooleanField(required=False)
    open_to_play = BooleanField(required=False)
    listed = BooleanField(required=False, help_text="True puts a competition's bot on the ladder, for good.")
    version = IntegerField(
        required=False, min_value=1, max_value=10**6, help_text="Puts that version on the ladder."
    )


class BotVersionSerializer(FiguresSerializer):
    """One version of a bot."""

    number = IntegerField()
    status = CharField()
    faulty = BooleanField(help_text="It passed its check, and was then taken off the ladder for forfeiting.")
    reason = CharField()
    created_at = DateTimeField()


class BotLogSerializer(Shape):
    """What a bot printed in one match."""

    version = IntegerField(source="version.number")
    match = IntegerField(source="match_id", allow_null=True)
    fault = CharField()
    text = CharField()
    created_at = DateTimeField()


class ChallengeSerializer(Shape):
    """Whom to play, and how many matches."""

    opponent = CharField(max_length=60, help_text="A bot's name, or name@3 for a version.")
    matches = IntegerField(min_value=1, max_value=limits.CHALLENGE_MATCHES, default=100)


class SeriesSerializer(Shape):
    """How a series of matches between two bots stands."""

    id = IntegerField()
    url = CharField()
    first = CharField()
    second = CharField()
    rated = BooleanField()
    status = CharField(help_text="queued, playing, finished or stopped")
    length = IntegerField()
    matches = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()
    forfeits = ListField(child=IntegerField(), help_text="The first bot's and the second's.")
    win_rate_interval = ListField(child=FloatField(), allow_null=True)
    margin_interval = ListField(child=FloatField(), allow_null=True)
