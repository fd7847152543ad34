"""The live tables of an online event."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from core import uptime
from engine.players import BUILT_IN
from games.models import Table
from games.services.tables import STAND_IN, Place, create_table
from tournaments.models import Pairing, Player, Tournament
from tournaments.services import outcomes

BOT_PACE_WITH_PEOPLE = 1
# The bank of each player, in turns.
BANK_TURNS = 5


def open_tables(tournament: Tournament) -> None:
    for pairing in tournament.pairings.filter(status=Pairing.Status.READY, table=None).select_related(
        "round"
    ):
        players = Player.objects.select_related("user", "entry").in_bulk(
            [*pairing.lineup[0], *pairing.lineup[1]]
        )
        seated = [players[pairing.lineup[seat % 2][seat // 2]] for seat in range(4)]
        names = {"event": tournament.name, "round": pairing.round.number, "table": pairing.table_number}
        pairing.table = table = create_table(
            [_place_for(player) for player in seated],
            title=_("%(event)s: round %(round)d, table %(table)d") % names,
            rules=tournament.rules,
            pace=tournament.bot_pace if all(player.bot for player in seated) else BOT_PACE_WITH_PEOPLE,
            clock_turn=tournament.turn_seconds,
            clock_bank=BANK_TURNS * (tournament.turn_seconds or 0),
            private=not tournament.club.is_public,
            tournament=True,
            event_url=tournament.url,
            tie_break=bool(pairing.slot),
        )
        pairing.origin = table.origin
        if table.status == Table.Status.WAITING:
            pairing.no_show_at = uptime.now() + timedelta(minutes=tournament.no_show_minutes)
        else:
            pairing.status = Pairing.Status.PLAYING
        outcomes.save(pairing)


def table_awaiting(user: Any, tournament: Tournament) -> Table | None:
    """The table at which this person's no-show wait is running."""
    if not (user.is_authenticated and tournament.is_online):
        return None
    return Table.objects.filter(
        pk__in=tournament.pairings.filter(status=Pairing.Status.READY).values("table"),
        status=Table.Status.WAITING,
        seats__user=user,
        seats__joined=False,
    ).first()


def _place_for(player: Player) -> Place:
    if player.user and not player.bot:
        return Place(player.user, name=player.name)
    # An account that has been deleted leaves a bot in its place.
    bot, entry = player.bot or STAND_IN, player.entry
    name = f"{entry.name[:100]} {player.position + 1}" if entry.has_own_name else ""
    return Place(bot=bot, name=name, uploaded=bot not in BUILT_IN)
