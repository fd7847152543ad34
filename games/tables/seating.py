"""Making a table, and who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core import uptime
from core.live import publish
from core.ratelimit import spend
from core.refusals import Conflict, Forbidden, NotFound, Refusal, TooMany
from engine.match import ABANDONED
from engine.players import BUILT_IN, LEVELS
from games import keys, limits
from games.models import Seat, Table
from games.tables.sitting import LOBBY_TOPIC, Sitting, new_secret, sitting_at

DEFAULT_TURN, DEFAULT_BANK = 60, 300
REPEATED_SETTINGS = ("rules", "pace", "clock_turn", "clock_bank", "private")


@dataclass(frozen=True)
class Place:
    """Who a seat is for. With nobody, it is open."""

    user: User | None = None
    bot: str = ""
    name: str = ""
    uploaded: bool = False


def built_in_bot(name: str) -> str:
    bot = LEVELS.get(name, name)
    if bot not in BUILT_IN:
        message = _("There is no built-in bot called “%(name)s”. There are: %(known)s.")
        raise Refusal(message % {"name": name[:40], "known": ", ".join(BUILT_IN)})
    return bot


def place_named(text: str | None) -> Place:
    if text is None:
        return Place()
    if text.startswith("bot:"):
        return Place(bot=built_in_bot(text.removeprefix("bot:")))
    user = User.objects.filter(username__iexact=text, is_active=True).first()
    if user is None:
        raise Refusal(_("There is no account called “%(name)s”.") % {"name": text[:40]})
    return Place(user)


def bot_name(bot: str, seat: int) -> str:
    """Three bots called the same would make the commentary useless."""
    return f"{bot.capitalize()} {seat + 1}"


@transaction.atomic
def create_table(
    places: Sequence[Place], maker: User | None = None, in_browser: bool = False, **settings: Any
) -> Table:
    users = [place.user.pk for place in places if place.user]
    if len(set(users)) < len(users):
        raise Refusal(_("One account may hold only one seat."))
    if maker:
        _count_against(maker)
    table = Table(maker=maker, next_secret=new_secret(), seen_at=uptime.now(), **settings)
    table.key = table.key or (keys.new_key() if table.private else "")
    table.open_hands = all(place.bot and not place.uploaded for place in places)
    table.save()
    Seat.objects.bulk_create(
        Seat(
            table=table,
            number=number,
            name=place.name or (place.user.name if place.user else place.bot and bot_name(place.bot, number)),
            user=place.user,
            bot=place.bot,
            uploaded=place.uploaded,
            joined=bool(place.bot),
            bank=table.clock_bank,
        )
        for number, place in enumerate(places)
    )
    with sitting_at(table.pk) as sitting:
        for seat in sitting.seats:
            if maker and seat.user_id == maker.pk:
                _sit(sitting, seat, maker, in_browser)
    publish(LOBBY_TOPIC)
    return sitting.table


def _count_against(maker: User) -> None:
    spend(f"table:{maker.pk}", limits.TABLES_PER_ACCOUNT_PER_HOUR, 3600)
    most = limits.OPEN_TABLES_PER_GUEST if maker.is_guest else limits.OPEN_TABLES_PER_ACCOUNT
    if (
        Table.objects.filter(maker=maker, status__in=[Table.Status.WAITING, Table.Status.PLAYING]).count()
        >= most
    ):
        raise TooMany(_("You have %(most)d tables open. Finish or close one first.") % {"most": most})


def _sit(sitting: Sitting, seat: Seat, user: User, in_browser: bool) -> None:
    seat.user, seat.name, seat.joined = user, seat.name or user.name, True
    seat.present, seat.in_browser = True, in_browser
    seat.seen_at = sitting.table.seen_at = sitting.now


def _vacate(seat: Seat) -> None:
    seat.user, seat.name, seat.shuffle_value = None, "", ""
    seat.joined = seat.present = seat.in_browser = False


def join(table_id: int, user: User, number: int | None = None, in_browser: bool = False) -> None:
    with sitting_at(table_id) as sitting:
        own = next((seat for seat in sitting.seats if seat.user_id == user.pk), None)
        if own and own.joined and number in (None, own.number):
            return
        if sitting.table.status != Table.Status.WAITING:
            raise Conflict(_("Play has begun at this table, so no seat is free."), code="table_full")
        wanted = sitting.seats if number is None else [sitting.seats[number]]
        seat = own if own in wanted else next((seat for seat in wanted if seat.is_open), None)
        if seat is None:
            raise Conflict(
                _("That seat is taken.") if number is not None else _("No seat is free."), code="table_full"
            )
        if own and own is not seat:
            _vacate(own)
        _sit(sitting, seat, user, in_browser)


def require_seat(sitting: Sitting, user: Any) -> Seat:
    seat = sitting.seat_of(user)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."), code="no_seat")
    return seat


def leave(table_id: int, user: User) -> None:
    with sitting_at(table_id) as sitting:
        seat, table = require_seat(sitting, user), sitting.table
        if table.status == Table.Status.PLAYING:
            seat.stand_in = Seat.StandIn.LEFT
        elif table.status == Table.Status.WAITING and table.tournament:
            seat.joined = seat.present = False
        elif table.status == Table.Status.WAITING:
            _vacate(seat)


def _require_maker(table: Table, user: User) -> None:
    if table.maker_id != user.pk:
        raise Forbidden(_("Only the person who made this table may do that."))


def seat_bots(table_id: int, user: User, bot: str = "greedy", number: int | None = None) -> None:
    bot = built_in_bot(bot)
    with sitting_at(table_id) as sitting:
        _require_maker(sitting.table, user)
        free = [seat for seat in sitting.seats if not seat.joined and number in (None, seat.number)]
        if sitting.table.status != Table.Status.WAITING or not free:
            raise Conflict(_("No seat is free."), code="table_full")
        for seat in free:
            seat.user, seat.bot, seat.name, seat.joined = None, bot, bot_name(bot, seat.number), True


def close(table_id: int, user: User) -> None:
    with sitting_at(table_id) as sitting:
        _require_maker(sitting.table, user)
        gone = (Seat.StandIn.LEFT, Seat.StandIn.ABSENT)
        others = any(
            seat.user_id not in (None, user.pk) and seat.present and seat.stand_in not in gone
            for seat in sitting.seats
        )
        if sitting.table.status == Table.Status.PLAYING and others:
            raise Conflict(_("Others are playing here. You can leave, and a bot will take your seat."))
        sitting.stop(ABANDONED, detail="Closed by its maker.")


def play_again(table_id: int, user: User, in_browser: bool = False) -> Table:
    with sitting_at(table_id) as sitting:
        table = sitting.table
        seated = sitting.seat_of(user)
        if not seated:
            _require_maker(table, user)
        if table.status != Table.Status.FINISHED or table.tournament:
            raise Conflict(_("Only a finished friendly match can be played again."))
        if table.next_table is None or table.next_table.called_off:
            places = [Place(seat.user, seat.bot) for seat in sitting.seats]
            settings = {name: getattr(table, name) for name in REPEATED_SETTINGS}
            table.next_table = create_table(places, user, in_browser, **settings)
        elif seated:
            join(table.next_table.pk, user, in_browser=in_browser)
    return table.next_table


def visible_tables(user: Any) -> QuerySet[Table]:
    return Table.objects.filter(Q(private=False) | own_tables(user))


def own_tables(user: Any) -> Q:
    if not user.is_authenticated:
        return Q(pk__in=[])
    return Q(maker=user) | Q(pk__in=Seat.objects.filter(user=user).values("table"))


def find_table(table_id: int, user: Any, holds_key: Any) -> Table:
    """`holds_key(key)` says whether the caller has a private table's key."""
    table = Table.objects.filter(pk=table_id).first()
    if table and (
        not table.private or holds_key(table.key) or visible_tables(user).filter(pk=table_id).exists()
    ):
        return table
    raise NotFound(_("There is no such table, or it is private."))


def table_for(request: Any, table_id: int) -> Table:
    return find_table(table_id, request.user, lambda key: keys.holds(request, key))
