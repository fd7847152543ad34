"""Trying a position of a finished match again, against bots."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.ratelimit import spend
from core.refusals import Conflict, Refusal
from engine.players import BUILT_IN
from games import limits
from games.models import Match, Seat, Table
from games.models.match import Json
from games.services import review, tables
from games.services.tables import Place
from games.tables import store
from games.tables.machine.retry import Rewind
from games.tables.machine.seating import Close
from games.tables.machine.state import TableState

# It plays the seats that people and uploads had.
SPARRING_BOT = "master"


def try_again(match: Match, deal: int, action: int, user: User, in_browser: bool = False) -> TableState:
    """This person's table at the position after `action` actions of `deal`. The caller has seen that they may know it.

    While one is unfinished, asking again gives the same. Asking for another position closes it.
    """
    record = match.record
    if record is None:
        raise Conflict(_("This match has no record of its play."))
    seat = _seat_to_play(record, deal, action)
    wanted = {"match": match.pk, "deal": deal, "action": action}
    with transaction.atomic():
        # This also makes a second tap wait for the first.
        spend(f"retry:{user.pk}", limits.RETRIES_PER_HOUR, 3600)
        for earlier in Table.objects.filter(maker=user, retry__isnull=False, status__in=Table.UNFINISHED):
            if wanted.items() <= earlier.retry.items():
                return store.load(earlier.pk)
            store.run(earlier.pk, Close(user.pk))
        places = _bots_for(match)
        places[seat] = Place(user)
        retry = {**wanted, "seat": seat, "mark": review.mark_at(match, deal, action)}
        table = tables.set_up(places, user, {"rules": record["rules"], "private": True, "retry": retry})
        store.run(table.pk, Rewind(record))
        return tables.join(table.pk, user, None, in_browser)


def _seat_to_play(record: Json, deal: int, action: int) -> int:
    deals = review.frames_by_deal(record)
    if 1 <= deal <= len(deals) and 0 <= action < len(deals[deal - 1]):
        position = deals[deal - 1][action][0]
        if not position.end:
            return position.turn
    message = _("Nobody had a move to make after action %(action)d of deal %(deal)d in this match.")
    raise Refusal(message % {"action": action, "deal": deal}, code="no_position")


def _bots_for(match: Match) -> list[Place]:
    """A built-in bot keeps its seat, so that what changes is the player's doing."""
    seats = Seat.objects.filter(table__match=match, uploaded=False, bot__in=BUILT_IN)
    kept = dict(seats.values_list("number", "bot"))
    return [Place(bot=kept.get(number, SPARRING_BOT)) for number in range(4)]
