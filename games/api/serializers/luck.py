"""The shapes of the answers about luck and chances, for the schema. docs/api-replays.md explains each key."""

from rest_framework.serializers import CharField, FloatField, IntegerField, ListField

from core.api.serializers import Shape


class MatchLuckSerializer(Shape):
    status = CharField(help_text="none, working or done")
    deals = ListField(child=FloatField(), help_text="the points by which the cards favoured team 0")
    luck = FloatField(allow_null=True)
    text = CharField(allow_null=True)


class PlayerLuckSerializer(Shape):
    matches = IntegerField()
    deals = IntegerField()
    margin = FloatField(allow_null=True)
    luck = FloatField(allow_null=True)
    adjusted_margin = FloatField(allow_null=True)
    give_or_take = FloatField(allow_null=True)
    working = IntegerField(help_text="how many matches are still to be counted")


class TurningPointSerializer(Shape):
    deal = IntegerField()
    action = IntegerField()
    before = FloatField()
    after = FloatField()
    text = CharField()


class ChancesSerializer(Shape):
    deals = ListField(child=ListField(child=FloatField()), help_text="team 0's chance of winning")
    turning_points = TurningPointSerializer(many=True)


class PublicChancesSerializer(Shape):
    seq = IntegerField()
    deals = ListField(child=ListField(child=FloatField()), help_text="team 0's chance of winning")
