"""Chat. Players and spectators have separate rooms, so that nobody in the crowd can help a player."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Act, Report, User
from accounts.moderation.suspensions import require_voice
from accounts.services.blocks import blocks_by
from accounts.viewers import Viewer
from core.ratelimit import spend
from core.refusals import Forbidden, Refusal
from core.text import visible
from games import limits
from games.models import ChatLine
from games.services.blocking import require_hearing
from games.tables import store
from games.tables.machine.play import Note
from games.tables.machine.state import Json, TableState
from games.tables.presets import PRESETS


def recent_lines(table: TableState, user_id: int | None) -> list[Json]:
    """The latest lines of this person's room, oldest first, less those of anyone whom they have blocked."""
    lines = _latest(table, seated=table.seat_of(user_id) is not None)
    blocks = blocks_by([user_id], among=[line["user"] for line in lines])
    return [line for line in lines if (user_id, line["user"]) not in blocks]


def lines_by_seat(table: TableState) -> dict[int | None, list[Json]]:
    """The `recent_lines` of each seat, and under None the spectators', who are all sent the same."""
    lines = _latest(table, seated=True)
    speakers = [line["user"] for line in lines]
    blocks = blocks_by([seat.user_id for seat in table.seats], among=speakers) if lines else set()
    by_seat: dict[int | None, list[Json]] = {None: _latest(table, seated=False)}
    for seat in table.seats:
        by_seat[seat.number] = [line for line in lines if (seat.user_id, line["user"]) not in blocks]
    return by_seat


def open_to_moderators() -> QuerySet[ChatLine]:
    """The lines at public tables, those reported or acted on, and those whose speaker a tablemate has reported."""
    this_line = Q(kind="chat", subject_id=OuterRef("pk"))
    by_a_tablemate = Q(account=OuterRef("user"), reporter__table_seats__table=OuterRef("table"))
    reported = Exists(Report.objects.filter(this_line | by_a_tablemate))
    return ChatLine.objects.filter(Q(table__private=False) | reported | Exists(Act.objects.filter(this_line)))


def words_of(line: ChatLine) -> str:
    """What a line says, in the reader's language if it is a ready-made one."""
    return str(PRESETS.get(line.preset, line.text))


@transaction.atomic
def say(table_id: int, user: Viewer, text: str = "", preset: str = "") -> Json:
    """Adds a line to this person's room."""
    if not isinstance(user, User):
        raise Forbidden(_("Sign in to chat."))
    require_voice(user)
    table = store.lock(table_id)
    require_hearing(table, user)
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


def _latest(table: TableState, seated: bool) -> list[Json]:
    if not table.last_chat:
        return []
    room = ChatLine.objects.filter(table=table.id, seat__isnull=not seated, is_hidden=False)
    latest = (
        room.filter(pk__lte=table.last_chat).select_related("user").order_by("-pk")[: limits.CHAT_LINES_SHOWN]
    )
    return [_line_json(line) for line in reversed(latest)]


def _line_json(line: ChatLine) -> Json:
    return {
        "id": line.pk,
        "user": line.user_id,
        "name": line.user.name,
        "seat": line.seat,
        "text": words_of(line),
        "preset": line.preset or None,
        "at": line.at.isoformat(),
    }
