"""Chat. Players and spectators have separate rooms, so that nobody in the crowd can help a player."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.ratelimit import spend
from core.refusals import Forbidden, Refusal
from core.text import tidy
from games import limits
from games.models import ChatLine, Table
from games.tables.sitting import announce, lock

Json = dict[str, Any]

PRESETS = {
    "hello": gettext_lazy("Hello!"),
    "good_luck": gettext_lazy("Good luck!"),
    "well_played": gettext_lazy("Well played!"),
    "oops": gettext_lazy("Oops!"),
    "thanks": gettext_lazy("Thank you!"),
    "one_moment": gettext_lazy("One moment, please."),
    "good_game": gettext_lazy("Good game!"),
}


def room_json(table: Table, seat: int | None) -> Json:
    return {
        "room": "spectators" if seat is None else "players",
        "free_text": not table.tournament,
        "presets": [{"preset": preset, "text": str(text)} for preset, text in PRESETS.items()],
    }


def line_json(line: ChatLine) -> Json:
    return {
        "id": line.pk,
        "user": line.user_id,
        "name": line.user.name,
        "seat": line.seat,
        "text": str(PRESETS.get(line.preset, line.text)),
        "preset": line.preset or None,
        "at": line.at.isoformat(),
    }


def recent_lines(table: Table, seated: bool, after: int = 0) -> list[Json]:
    lines = ChatLine.objects.filter(table=table, seat__isnull=not seated, pk__gt=after).select_related("user")
    return [line_json(line) for line in reversed(lines.order_by("-pk")[: limits.CHAT_LINES_SHOWN])]


@transaction.atomic
def say(table_id: int, user: Any, text: str = "", preset: str = "") -> Json:
    if not user.is_authenticated:
        raise Forbidden(_("Sign in to chat."))
    table, text = lock(table_id), "" if preset else tidy(text)
    if not text and not preset:
        raise Refusal(_("There is nothing to send."))
    if text and table.tournament:
        raise Refusal(_("In tournament play only the ready-made messages can be sent."))
    spend(f"chat:{user.pk}", limits.CHAT_LINES_PER_MINUTE, 60)
    seat = table.seats.filter(user=user, joined=True).values_list("number", flat=True).first()
    line = ChatLine.objects.create(
        table=table, user=user, seat=seat, text=text[: limits.CHAT_LENGTH], preset=preset
    )
    announce(table, [])
    return line_json(line)
