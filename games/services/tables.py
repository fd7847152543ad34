"""Making a table, finding it, and the changes that need more than one command."""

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
from games.services import blocking
from games.tables import store
from games.tables.machine.play import Move, Note, Stale, Stop, Tick
from games.tables.machine.seating import STAND_IN, Join, SeatBots, bot_name, require_maker
from games.tables.machine.state import TableState

__all__ = ["STAND_IN", "Place", "create_table", "seats_not_taken", "stop_table"]

REPEATED_SETTINGS = ("rules", "pace", "clock_turn", "clock_bank", "private")
MOVE_SECONDS = Histogram("pushtable_move_seconds", "From reading a person's move to committing it.")


@dataclass(frozen=True)
class Place:
    """Who a seat is for. With nobody, it is open."""

    user: User | None = None
    bot: str = ""
    name: str = ""
    uploaded: bool = False


def place_for_bot(name: str) -> Place:
    """A seat at a friendly table for the bot of that name or level."""
    return Place(bot=find_bot(name, built_in_only=True).ref)


def place_named(text: str | None) -> Place:
    """A seat for a username or `bot:NAME`, or an open one for None."""
    if text is None:
        return Place()
    if names_a_bot(text):
        return place_for_bot(text)
    user = User.objects.filter(username__iexact=text, is_active=True).first()
    if user is None:
        raise Refusal(_("There is no account called “%(name)s”.") % {"name": text[:40]})
    return Place(user)


@transaction.atomic
def create_table(
    places: Sequence[Place], maker: User | None = None, in_browser: bool = False, **settings: Any
) -> Table:
    """Makes a table, and seats its maker if a place is theirs. Play starts once every seat is taken."""
    users = [place.user.pk for place in places if place.user]
    if len(set(users)) < len(users):
        raise Refusal(_("One account may hold only one seat."))
    if maker:
        blocking.require_company(maker, [place.user for place in places if place.user])
        _count_against(maker)
    table = Table(maker=maker, next_secret=store.new_secret(), seen_at=uptime.now(), **settings)
    table.key = table.key or (keys.new_key() if table.private else "")
    table.open_hands = all(place.bot and not place.uploaded for place in places)
    table.save()
    Seat.objects.bulk_create(_seat_for(table, number, place) for number, place in enumerate(places))
    if maker and maker.pk in users:
        table.status = join(table.pk, maker, in_browser=in_browser).status
    elif all(place.bot for place in places):
        table.status = store.run(table.pk, Tick()).status
    else:
        publish(store.LOBBY_TOPIC)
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


def _count_against(maker: User) -> None:
    spend(f"table:{maker.pk}", limits.TABLES_PER_ACCOUNT_PER_HOUR, 3600)
    most = limits.OPEN_TABLES_PER_GUEST if maker.is_guest else limits.OPEN_TABLES_PER_ACCOUNT
    if Table.objects.filter(maker=maker, status__in=Table.UNFINISHED).count() >= most:
        raise TooMany(_("You have %(most)d tables open. Finish or close one first.") % {"most": most})


def join(table_id: int, user: User, number: int | None = None, in_browser: bool = False) -> TableState:
    """Seats a person: where they ask, where a seat is kept for them, or at the first that is open."""
    blocking.require_welcome(store.load(table_id), user)
    return store.run(table_id, Join(user.pk, user.username, user.name, number, in_browser))


def seat_bots(table_id: int, user: User, bot: str, number: int | None = None) -> TableState:
    """The maker gives one seat, or all that are free, to a built-in bot."""
    return store.run(table_id, SeatBots(user.pk, place_for_bot(bot).bot, number))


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
def play_again(table_id: int, user: User, in_browser: bool = False) -> Table:
    """The next table, with the same seats and settings. All who ask get the same one."""
    table = store.lock(table_id)
    seated = table.seat_of(user.pk)
    if not seated:
        require_maker(table, user.pk)
    if table.status != Table.Status.FINISHED or table.tournament:
        raise Conflict(_("Only a finished friendly match can be played again."))
    left_out = blocking.left_out_of_rematch(table, user)
    following = Table.objects.filter(pk=table.next_table_id or 0).first()
    if following is None or following.called_off:
        seats = Seat.objects.filter(table=table_id).select_related("user")
        settings = {name: getattr(table, name) for name in REPEATED_SETTINGS}
        places = [Place() if seat.user_id in left_out else Place(seat.user, seat.bot) for seat in seats]
        following = create_table(places, user, in_browser, **settings)
        store.run(table_id, Note({"next_table_id": following.pk}))
    elif seated:
        join(following.pk, user, in_browser=in_browser)
    return following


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
    """The public tables, and this person's own."""
    return Table.objects.filter(Q(private=False) | own_tables(user))


def find_table(table_id: int, user: Viewer, holds_key: Callable[[str], bool]) -> TableState:
    """`holds_key(key)` says whether the caller has a private table's key."""
    table = store.load(table_id)
    own = user.pk is not None and user.pk in (table.maker_id, *(seat.user_id for seat in table.seats))
    if not table.private or holds_key(table.key) or own:
        return table
    raise NotFound(_("There is no such table, or it is private."))


def table_for(request: HttpRequest, table_id: int) -> TableState:
    """The table, if this request may see it."""
    return find_table(table_id, request.user, lambda key: keys.holds(request, key))
