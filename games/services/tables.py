"""Making a table, finding it, and the changes that need more than one command."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from prometheus_client import Histogram

from accounts.models import User
from accounts.viewers import Viewer
from core import uptime
from core.live import publish
from core.ratelimit import spend
from core.refusals import Conflict, NotFound, Refusal, TooMany
from games import keys, limits
from games.models import LogEntry, Seat, Table
from games.players import find_bot, names_a_bot
from games.services import blocking, promises, seen_decks
from games.tables import store
from games.tables.machine.play import Move, Note, Stale, Stop, Tick
from games.tables.machine.seating import (
    NO_OFFER,
    STAND_IN,
    Close,
    Join,
    Offer,
    SeatBots,
    bot_name,
    require_maker,
)
from games.tables.machine.state import TableState

__all__ = ["STAND_IN", "Place", "create_table", "seats_not_taken", "stop_table"]

REPEATED_SETTINGS = ("rules", "pace", "clock_turn", "clock_bank", "private")
MOVE_SECONDS = Histogram("pushtable_move_seconds", "From reading a person's move to committing it.")


class TooManyTables(TooMany):
    """Waiting will not help with this one: a table must be closed."""

    def __init__(self, most: int) -> None:
        super().__init__(_("You have %(most)d tables open. Finish or close one first.") % {"most": most})
        self.most = most


@dataclass(frozen=True)
class Place:
    """Who a seat is for. With nobody, it is open."""

    user: User | None = None
    bot: str = ""
    name: str = ""
    uploaded: bool = False


def place_for_bot(name: str, asker_id: int | None = None) -> Place:
    """A seat at a friendly table for the bot of that name or level. Its author may always seat an upload."""
    bot = find_bot(name)
    if not bot.open_to_play and bot.owner_id != asker_id:
        message = _("The author of “%(name)s” does not let others play with it.")
        raise Refusal(message % {"name": bot.name}, code="bot_closed")
    return Place(bot=bot.ref, uploaded=bot.uploaded)


def place_named(text: str | None, asker_id: int | None = None) -> Place:
    """A seat for a username or `bot:NAME`, or an open one for None."""
    if text is None:
        return Place()
    if names_a_bot(text):
        return place_for_bot(text, asker_id)
    user = User.objects.filter(username__iexact=text, is_active=True).first()
    if user is None:
        raise Refusal(_("There is no account called “%(name)s”.") % {"name": text[:40]})
    return Place(user)


@transaction.atomic
def create_table(
    places: Sequence[Place],
    maker: User | None = None,
    in_browser: bool = False,
    offer: Offer = NO_OFFER,
    **settings: Any,
) -> Table:
    """Makes a table, and seats its maker if a place is theirs. Play starts once every seat is taken."""
    if maker:
        blocking.require_company(maker, [place.user for place in places if place.user])
        _count_against(maker, settings.get("lesson", False))
        _count_uploads(maker, places)
    table = set_up(places, maker, settings, offer)
    if maker and any(place.user == maker for place in places):
        table.status = join(table.pk, maker, None, in_browser, offer).status
    elif all(place.bot for place in places):
        table.status = store.run(table.pk, Tick()).status
    else:
        publish(store.LOBBY_TOPIC)
    return table


def set_up(
    places: Sequence[Place], maker: User | None, settings: dict[str, Any], offer: Offer = NO_OFFER
) -> Table:
    """A table's rows, with nobody yet seated. A retry has no key, since its cards may be a private match's."""
    users = [place.user.pk for place in places if place.user]
    if len(set(users)) < len(users):
        raise Refusal(_("One account may hold only one seat."))
    secret = promises.redeem(offer.promise) or store.new_secret()
    table = Table(maker=maker, next_secret=secret, seen_at=uptime.now(), **settings)
    table.key = table.key or (keys.new_key() if table.private and not table.retry else "")
    table.open_hands = all(place.bot and not place.uploaded for place in places)
    table.save()
    Seat.objects.bulk_create(_seat_for(table, number, place) for number, place in enumerate(places))
    return table


def _seat_for(table: Table, number: int, place: Place) -> Seat:
    name = place.name
    if not name and place.user:
        name = place.user.name
    elif not name and place.bot:
        name = bot_name(place.bot, number)
    return Seat(
        table=table,
        number=number,
        name=name,
        user=place.user,
        bot=place.bot,
        uploaded=place.uploaded,
        joined=bool(place.bot),
        bank=table.clock_bank,
    )


def _count_against(user: User, is_lesson: bool = False) -> None:
    spend(f"table:{user.pk}", limits.TABLES_PER_ACCOUNT_PER_HOUR, 3600)
    most = limits.OPEN_TABLES_PER_GUEST if user.is_guest else limits.OPEN_TABLES_PER_ACCOUNT
    if is_lesson:  # it is never refused, and takes the place of any earlier one
        for earlier in Table.objects.filter(maker=user, lesson=True, status__in=Table.UNFINISHED):
            store.run(earlier.pk, Close(user.pk))
    elif open_tables(user).count() >= most:
        raise TooManyTables(most)


def _count_uploads(maker: User, places: Sequence[Place], table_id: int = 0) -> None:
    """Sandboxes are few, so one person may keep only so many tables that need them."""
    most = limits.UPLOAD_TABLES_PER_GUEST if maker.is_guest else limits.UPLOAD_TABLES_PER_ACCOUNT
    others = open_tables(maker).filter(seats__uploaded=True).exclude(pk=table_id).distinct()
    if any(place.uploaded for place in places) and others.count() >= most:
        message = _("You have %(most)d tables open with uploaded bots. Finish or close one first.")
        raise TooMany(message % {"most": most})


def open_tables(user: User) -> QuerySet[Table]:
    """Those that count against this person's limit."""
    return Table.objects.filter(maker=user, lesson=False, retry__isnull=True, status__in=Table.UNFINISHED)


def close_unused(user: User) -> int:
    """Closes this person's tables at which nobody else sits. Gives how many."""
    others = Seat.objects.filter(joined=True, user__isnull=False).exclude(user=user)
    closed = 0
    for table_id in open_tables(user).exclude(seats__in=others).values_list("pk", flat=True):
        with contextlib.suppress(Conflict):  # someone has just sat down
            store.run(table_id, Close(user.pk))
            closed += 1
    return closed


def join(
    table_id: int, user: User, number: int | None = None, in_browser: bool = False, offer: Offer = NO_OFFER
) -> TableState:
    """Seats a person: where they ask, where a seat is kept for them, or at the first that is open."""
    blocking.require_welcome(store.load(table_id), user)
    with transaction.atomic():
        seen_decks.require_unseen(user.pk, user.name, table_id)
        return store.run(table_id, Join(user.pk, user.username, user.name, number, in_browser, offer))


def seat_bots(
    table_id: int, user: User, bot: str, number: int | None = None, with_kept: bool = True
) -> TableState:
    """The maker gives one seat, or all that are free, to a bot."""
    place = place_for_bot(bot, user.pk)
    _count_uploads(user, [place], table_id)
    return store.run(table_id, SeatBots(user.pk, place.bot, number, with_kept, place.uploaded))


@MOVE_SECONDS.time()
def make_move(table_id: int, user: Viewer, seq: int, actions: list[Any], id: str = "") -> TableState:
    """Plays a person's actions. A move that comes again with the same `id` succeeds, and changes nothing."""
    try:
        return store.run(table_id, Move(user.pk, seq, actions, id))
    except Stale:
        table = store.load(table_id)
        seat = table.seat_of(user.pk)
        played = LogEntry.objects.filter(table=table_id, seq=seq + 1, move_id=id)
        if id and seat and played.filter(seat=seat.number).exists():
            return table
        raise


@transaction.atomic
def play_again(table_id: int, user: User, in_browser: bool = False, offer: Offer = NO_OFFER) -> Table:
    """The next table, with the same host, seats and settings. All who ask get the same one."""
    table = store.lock(table_id)
    seated = table.seat_of(user.pk)
    if not seated:
        require_maker(table, user.pk)
    if table.status != Table.Status.FINISHED or table.tournament or table.retry:
        raise Conflict(_("Only a finished friendly match can be played again."))
    left_out = blocking.left_out_of_rematch(table, user)
    following = Table.objects.filter(pk=table.next_table_id or 0).first()
    if following is None or following.called_off:
        seats = Seat.objects.filter(table=table_id).select_related("user")
        settings = {name: getattr(table, name) for name in REPEATED_SETTINGS}
        host = User.objects.exclude(pk__in=left_out).filter(pk=table.maker_id or 0).first() or user
        places = [Place() if seat.user_id in left_out else _same_place(seat, host) for seat in seats]
        _count_against(user)
        _count_uploads(host, places)
        following = set_up(places, host, settings, offer)
        store.run(following.pk, Tick())
        store.run(table_id, Note({"next_table_id": following.pk}))
        publish(store.LOBBY_TOPIC)
    if seated:
        with contextlib.suppress(Conflict):  # their seat has been given away, and they can watch
            join(following.pk, user, None, in_browser, offer)
    return following


def _same_place(seat: Seat, host: User) -> Place:
    """The seat of an upload that can no longer be played is left open."""
    if not seat.uploaded:
        return Place(seat.user, seat.bot)
    try:
        return place_for_bot(seat.bot, host.pk)
    except Refusal:
        return Place()


def stop_table(table_id: int, reason: str, detail: str = "") -> None:
    """Ends play, unless it has ended."""
    store.run(table_id, Stop(reason, detail))


def seats_not_taken(table_id: int) -> list[int]:
    """Empty once play has begun. Nobody can sit down until the caller's transaction ends."""
    table = store.lock(table_id)
    if table.status != Table.Status.WAITING:
        return []
    return [seat.number for seat in table.seats if not seat.joined]


def own_tables(user: Viewer) -> Q:
    """Picks the tables that this person made, or has a seat at."""
    if not isinstance(user, User):
        return Q(pk__in=[])
    return Q(maker=user) | Q(pk__in=Seat.objects.filter(user=user).values("table"))


def visible_tables(user: Viewer) -> QuerySet[Table]:
    """The public tables, and this person's own matches."""
    return Table.objects.filter(Q(private=False) | own_tables(user), retry__isnull=True)


def find_table(table_id: int, user: Viewer, holds_key: Callable[[str], bool]) -> TableState:
    """`holds_key(key)` says whether the caller has a private table's key."""
    table = store.load(table_id)
    sitters = [seat.user_id for seat in table.seats] + [change["user"] for change in table.substitutions]
    own = user.pk is not None and user.pk in (table.maker_id, *sitters)
    if not table.private or holds_key(table.key) or own:
        return table
    raise NotFound(_("There is no such table, or it is private."))


def table_for(request: HttpRequest, table_id: int) -> TableState:
    """The table, if this request may see it."""
    return find_table(table_id, request.user, lambda key: keys.holds(request, key))
