"""Starting fixtures online. A table opens only once both sides want to play, or a director says so."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services.access import directs
from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden
from games.models import Table
from tournaments.models import Pairing, Tournament
from tournaments.services import audit, locking, online
from tournaments.services.access import reread

NO_OFFER = {"ready_side": None, "ready_until": None}


def offer_to_play(user: Viewer, pairing: Pairing) -> Pairing:
    """Says that this player's side is ready now. From a director who is not playing, it speaks for both sides.

    An offer lapses after the event's no-show wait, so that nobody is held to one that they made days ago.
    """
    side = _side_of(user, pairing)
    with locking.holding(pairing.tournament_id, advances=False) as tournament:
        pairing = reread(pairing, tournament)
        if pairing.table_id and pairing.is_open:
            return pairing
        _require_free(tournament, pairing)
        if side is None or pairing.side_ready == 1 - side or not _has_people(pairing, 1 - side):
            _open(tournament, pairing, user)
        else:
            if pairing.side_ready is None:
                audit.note_on(pairing, user, "offered", side)
            pairing.ready_side = side
            pairing.ready_until = timezone.now() + timedelta(minutes=tournament.no_show_minutes)
            pairing.save(update_fields=list(NO_OFFER))
    return reread(pairing, tournament)


def take_back_offer(user: Viewer, pairing: Pairing) -> Pairing:
    """Withdraws this player's side's offer. A director who is not playing may withdraw either side's."""
    side = _side_of(user, pairing)
    with locking.holding(pairing.tournament_id, advances=False) as tournament:
        pairing = reread(pairing, tournament)
        if pairing.table_id and pairing.is_open:
            raise Conflict(_("The other side is ready too, and the table is open."), code="table_open")
        if side in (None, pairing.ready_side):
            tournament.pairings.filter(pk=pairing.pk).update(**NO_OFFER)
    return reread(pairing, tournament)


def _side_of(user: Viewer, pairing: Pairing) -> int | None:
    """None for a director who is on neither side."""
    member = pairing.members.filter(player__user=user.pk).first() if user.pk else None
    if member is None and not directs(user, pairing.tournament.club):
        raise Forbidden(_("Only its players, or a director, can start a fixture."))
    return member.team if member else None


def _has_people(pairing: Pairing, side: int) -> bool:
    """Bots are always ready."""
    return pairing.members.filter(
        seat__in=(side, side + 2), player__bot="", player__user__isnull=False
    ).exists()


def _require_free(tournament: Tournament, pairing: Pairing) -> None:
    if not (tournament.is_online and pairing.stage.format_class.any_order):
        raise Conflict(_("Only the fixtures of an online league wait to be started."), code="not_a_fixture")
    if pairing.status != Pairing.Status.READY:
        raise Conflict(_("This fixture is no longer to be played."), code="settled")
    people = pairing.members.filter(player__bot="").values("player")
    at_tables = tournament.pairings.filter(status__in=Pairing.OPEN, table__isnull=False)
    if at_tables.exclude(table__status=Table.Status.FINISHED).filter(members__player__in=people).exists():
        raise Conflict(_("One of these sides is at another table. Try again when it is done."), code="busy")


def _open(tournament: Tournament, pairing: Pairing, user: Viewer) -> None:
    """Opens its table, and withdraws every offer that either side has made."""
    for side in (0, 1):
        made = {"ready_side": side, "members__seat": side, "members__entry__in": pairing.entry_ids}
        tournament.pairings.filter(**made).update(**NO_OFFER)
    audit.note_on(pairing, user, "table_opened")
    online.open_table(tournament, pairing.pk)
