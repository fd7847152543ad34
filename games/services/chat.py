"""Chat. Players and spectators have separate rooms, so that nobody in the crowd can help a player."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.viewers import Viewer
from core.ratelimit import spend
from core.refusals import Forbidden, Refusal
from core.text import visible
from games import limits
from games.models import ChatLine
from games.tables import store
from games.tables.machine.play import Note
from games.tables.machine.state import Json, TableState
from games.tables.presets import PRESETS


def recent_lines(table: TableState, seated: bool) -> list[Json]:
    """The latest lines of the players' room or the spectators', oldest first."""
    if not table.last_chat:
        return []
    lines = ChatLine.objects.filter(table=table.id, seat__isnull=not seated, pk__lte=table.last_chat)
    latest = lines.select_related("user").order_by("-pk")[: limits.CHAT_LINES_SHOWN]
    return [_line_json(line) for line in reversed(latest)]


@transaction.atomic
def say(table_id: int, user: Viewer, text: str = "", preset: str = "") -> Json:
    """Adds a line to this person's room."""
    if not isinstance(user, User):
        raise Forbidden(_("Sign in to chat."))
    table = store.lock(table_id)
    text = "" if preset else visible(text)
    if not text and not preset:
        raise Refusal(_("There is nothing to send."))
    if text and table.tournament:
        raise Refusal(_("In tournament play only the ready-made messages can be sent."))
    spend(f"chat:{user.pk}", limits.CHAT_LINES_PER_MINUTE, 60)
    seat = table.seat_of(user.pk)
    line = ChatLine.objects.create(
        table_id=table_id,
        user=user,
        seat=seat.number if seat else None,
        text=text[: limits.CHAT_LENGTH],
        preset=preset,
    )
    store.run(table_id, Note({"last_chat": line.pk}))
    return _line_json(line)


def _line_json(line: ChatLine) -> Json:
    return {
        "id": line.pk,
        "user": line.user_id,
        "name": line.user.name,
        "seat": line.seat,
        "text": str(PRESETS.get(line.preset, line.text)),
        "preset": line.preset or None,
        "at": line.at.isoformat(),
    }
