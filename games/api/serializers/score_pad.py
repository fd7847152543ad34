"""What the score pad's route accepts and answers."""

from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from core.api.serializers import Shape
from games.score_pad import MOST_DEALS


class PadCardSerializer(Shape):
    """What a card of one rank counts."""

    rank = CharField()
    name = CharField()
    points = IntegerField()


class PadDealSerializer(Shape):
    """One deal of a match."""

    number = IntegerField()
    contract = CharField()
    hand_size = IntegerField()
    dealer = IntegerField(help_text="A seat, counted to the left from the first dealer's, which is 0.")


class PadFactsSerializer(Shape):
    """All that a score pad needs to know of the game."""

    cards = PadCardSerializer(many=True)
    planned = IntegerField(help_text="The deals of a match. Those after them only break a tie.")
    deals = PadDealSerializer(many=True)
    scores = ListField(child=IntegerField(), help_text="What a side that did not go out can score in a deal.")


class PadSheetSerializer(Shape):
    """Both sides' points in each deal so far."""

    deals = ListField(
        child=ListField(child=IntegerField(), min_length=2, max_length=2), max_length=MOST_DEALS
    )
    tie_break = BooleanField(default=False, help_text="Equal totals call for another deal.")


class PadTotalsSerializer(Shape):
    """How a match stands."""

    totals = ListField(child=IntegerField())
    next = PadDealSerializer(allow_null=True)
    winner = IntegerField(
        allow_null=True, help_text="The side with the lower total, once there is no next deal."
    )
