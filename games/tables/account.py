"""The tables' part in exporting and deleting an account."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import ANONYMOUS, account_deleting, account_exporting
from games.models import ChatLine, Match, Table
from games.tables.bot_moves import STAND_IN
from games.tables.sitting import sitting_at


@receiver(account_exporting)
def export_play(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    export["matches"] = [
        {"id": own.match_id, "seat": own.seat, "scorecard": own.match.scorecard, "record": own.match.record}
        for own in user.match_seats.select_related("match").order_by("match_id")
    ]
    lines = ChatLine.objects.filter(user=user).order_by("pk")
    export["chat"] = [
        {"table": one.table_id, "text": one.text or one.preset, "at": one.at.isoformat()} for one in lines
    ]


@receiver(account_deleting)
def anonymise_play(user: User, **kwargs: Any) -> None:
    for table_id, number in user.table_seats.order_by("table").values_list("table", "number"):
        with sitting_at(table_id) as sitting:
            seat = sitting.seats[number]
            seat.user, seat.name, seat.present, seat.stand_in = None, ANONYMOUS, False, ""
            if sitting.table.status != Table.Status.FINISHED:
                seat.bot, seat.joined = STAND_IN, True
    for match_id, number in user.match_seats.values_list("match", "seat"):
        match = Match.objects.select_for_update().only("players").get(pk=match_id)
        match.players[number] = ANONYMOUS
        match.save(update_fields=["players"])
