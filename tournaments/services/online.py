"""The live tables of an online event."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.site_names import PLAYER_OF_ENTRY
from core import uptime
from engine.match import ABANDONED
from games import titles
from games.models import Seat, Table
from games.players import is_upload
from games.services.tables import STAND_IN, Place, create_table, seats_not_taken, stop_table
from games.tables import store
from games.tables.machine.directing import Award, StartWithStandIns
from games.tables.machine.state import Cause
from tournaments.formats import FORMATS
from tournaments.models import Pairing, Player, Tournament
from tournaments.services import audit, calls, hiding, outcomes

BOT_PACE_WITH_PEOPLE = 1
# The bank of each player, in turns.
BANK_TURNS = 5
BOT_FIXTURES_AT_ONCE = 16


def without_tables(tournament_id: int) -> QuerySet[Pairing]:
    """An event's matches that are ready to be played online, and have no table yet.

    A league's fixtures wait for their players (see `fixtures`). Those of bots alone take their turns.
    """
    online = Pairing.objects.filter(tournament=tournament_id, tournament__venue=Tournament.Venue.ONLINE)
    is_fixture = Q(stage__format__in=[key for key, format in FORMATS.items() if format.any_order])
    of_bots = online.filter(is_fixture, status__in=Pairing.OPEN).exclude(members__player__bot="")
    is_due = ~is_fixture | Q(pk__in=of_bots.values("pk")[:BOT_FIXTURES_AT_ONCE])
    return online.filter(is_due, status=Pairing.Status.READY, table=None)


@transaction.atomic
def open_table(tournament: Tournament, pairing_id: int) -> Pairing:
    """Makes the table for a match of a locked event, and starts the wait for its players."""
    pairing = tournament.pairings.select_related("round").get(pk=pairing_id)
    players = Player.objects.filter(appearances__pairing=pairing).order_by("appearances__seat")
    seated = list(players.select_related("user", "entry").prefetch_related("entry__players"))
    names = {"event": tournament.name, "round": pairing.round.number, "table": pairing.table_number}
    title = titles.TABLE if tournament.format_class.drop_in else titles.ROUND_AND_TABLE
    key = hiding.new_table_key(tournament)
    table = create_table(
        [_place_for(player) for player in seated],
        title=title % names,
        rules=tournament.rules,
        pace=tournament.bot_pace if all(player.bot for player in seated) else BOT_PACE_WITH_PEOPLE,
        clock_turn=tournament.turn_seconds,
        clock_bank=BANK_TURNS * (tournament.turn_seconds or 0),
        private=bool(key),
        key=key,
        tournament=True,
        paused_at=uptime.now() if tournament.tables_paused else None,
        event_url=tournament.url,
        tie_break=bool(pairing.slot),
    )
    pairing.table = table
    pairing.origin = table.origin
    if table.status == Table.Status.WAITING:
        pairing.no_show_at = uptime.now() + timedelta(minutes=tournament.no_show_minutes)
    else:
        pairing.status = Pairing.Status.PLAYING
    pairing.version += 1
    pairing.save(update_fields=["table", "origin", "no_show_at", "status", "version"])
    return pairing


def forfeit_absent(pairing: Pairing) -> None:
    """Ends the wait for a match's players. Its event is locked.

    Whoever is not on the site forfeits. If all are, stand-ins start for any who have not sat down.
    """
    pairing.no_show_at = None
    if pairing.table_id:
        empty = seats_not_taken(pairing.table_id)
        late = list(calls.seats_on_the_site(pairing.table_id).filter(number__in=empty))
        absent = sorted(set(empty) - {seat.number for seat in late})
        if absent:
            _forfeit_seats(pairing, pairing.table_id, absent)
        elif late:
            store.run(pairing.table_id, StartWithStandIns(empty))
            for seat in late:
                audit.note_on(pairing, None, "stood_in", player=seat.name, player_user=seat.user_id)
        if pairing.status == Pairing.Status.READY:
            pairing.status = Pairing.Status.PLAYING
    outcomes.save(pairing)


def _forfeit_seats(pairing: Pairing, table_id: int, absent: list[int]) -> None:
    teams = sorted({seat % 2 for seat in absent})
    if len(teams) == 1:
        store.run(table_id, Award(1 - teams[0], Cause.NO_SHOW, number=absent[0]))
    else:
        stop_table(table_id, ABANDONED, gettext_noop("Neither side had both its players there in time."))
    outcomes.forfeit(pairing, {pairing.entry_at(seat) for seat in absent})
    for team in teams:
        audit.note_on(pairing, None, "no_show", team)


def tables_awaiting(user_ids: Collection[int], tournament: Tournament) -> dict[int | None, str]:
    """For each of these accounts whose no-show wait is running, the address of its table."""
    if not (user_ids and tournament.is_online):
        return {}
    seats = Seat.objects.filter(
        table__in=tournament.pairings.filter(status=Pairing.Status.READY).values("table"),
        table__status=Table.Status.WAITING,
        user__in=user_ids,
        joined=False,
    )
    return {user: Table(pk=table).get_absolute_url() for user, table in seats.values_list("user", "table")}


def _place_for(player: Player) -> Place:
    if player.user and not player.bot:
        return Place(player.user, name=player.name)
    # An account that has been deleted leaves a bot in its place.
    bot = player.bot or STAND_IN
    entry = player.entry
    if entry.status == entry.Status.FILLER:
        return Place(bot=bot, name=entry.name)
    name = _numbered(entry.name[:100], player.position + 1) if entry.has_own_name else ""
    return Place(bot=bot, name=name, uploaded=is_upload(bot))


def _numbered(entry: str, player: int) -> str:
    """As in "Robots 2", unless that would put two numbers side by side."""
    if entry.rstrip(")")[-1:].isdigit():
        return PLAYER_OF_ENTRY % {"entry": entry, "player": player}
    return f"{entry} {player}"
