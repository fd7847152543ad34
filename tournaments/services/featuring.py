"""Which match an event's broadcast shows: the director's pick until it ends, or else the closest."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.live import publish
from core.refusals import Conflict, NotFound
from engine.scoring import totals_of
from games.models import Table
from tournaments.models import Feature, Pairing, Tournament
from tournaments.services import audit, locking

# So that it does not flit, a match in play is left only after this long, for one that is closer by this much.
LEAST_STAY = timedelta(seconds=90)
CLOSER_BY = 30
# How long a result stays on the screen.
LINGER = timedelta(seconds=10)
# A match with no deal scored is level, but that says nothing. It counts as this far apart.
UNSCORED_GAP = 100

AT_A_TABLE = Q(status__in=Pairing.OPEN, table__status__in=Table.UNFINISHED)


def featured_in(tournament: Tournament) -> Feature | None:
    """What its broadcast shows. Until a choice is stored, it is the one that would be made."""
    stored = Feature.objects.filter(tournament=tournament, pairing__table__isnull=False).first()
    if stored:
        return stored
    closest = _closest(_at_tables(tournament.pk))
    return Feature(tournament=tournament, pairing=closest, since=timezone.now()) if closest else None


def pick(user: Viewer, tournament: Tournament, pairing_id: int | None) -> None:
    """Features a match until it ends. With None, the broadcast follows the closest again."""
    require_director(user, tournament.club)
    with transaction.atomic():
        locked = locking.read(tournament.pk, lock=True)
        picked = Feature.objects.filter(tournament=locked, is_picked=True)
        if pairing_id is None:
            if picked.update(is_picked=False):
                audit.note(locked, user, "unfeatured")
        elif not picked.filter(pairing=pairing_id).exists():
            pairing = _pickable(locked, pairing_id)
            _store(pairing, is_picked=True)
            audit.note_on(pairing, user, "featured")
        publish(locked.topic)


def _pickable(tournament: Tournament, pairing_id: int) -> Pairing:
    matches = tournament.pairings.filter(pk=pairing_id)
    if not matches.exists():
        raise NotFound(_("There is no such match."))
    pairing = matches.filter(AT_A_TABLE).first()
    if pairing is None:
        raise Conflict(_("That match is not being played at a table."), code="not_in_play")
    return pairing


def follow_closest() -> None:
    """Moves on each broadcast whose match is over, or has clearly been outdone."""
    live = Pairing.objects.filter(AT_A_TABLE, tournament__status=Tournament.Status.RUNNING)
    for tournament_id in set(live.values_list("tournament", flat=True)):
        if _successor(tournament_id) is None:
            continue
        with transaction.atomic():
            tournament = locking.read(tournament_id, lock=True)
            # Asked again under the lock, since a director may just have picked one.
            successor = _successor(tournament_id)
            if successor:
                _store(successor, is_picked=False)
                publish(tournament.topic)


def _successor(tournament_id: int) -> Pairing | None:
    """The match to change to, if it is time to change."""
    candidates = _at_tables(tournament_id)
    closest = _closest(candidates)
    feature = Feature.objects.filter(tournament=tournament_id).select_related("pairing").first()
    if feature is None or closest is None:
        return closest
    now = timezone.now()
    shown = next((one for one in candidates if one.pk == feature.pairing_id), None)
    if shown is None:
        ended = feature.pairing.finished_at
        is_being_scored = feature.pairing.status == Pairing.Status.PLAYING
        return None if is_being_scored or (ended and now < ended + LINGER) else closest
    if feature.is_picked:
        return None
    if _is_waiting(shown):
        return None if _is_waiting(closest) else closest
    is_outdone = _gap(closest) + CLOSER_BY <= _gap(shown)
    return closest if is_outdone and now >= feature.since + LEAST_STAY else None


def _store(pairing: Pairing, is_picked: bool) -> None:
    choice = {"pairing": pairing, "since": timezone.now(), "is_picked": is_picked}
    Feature.objects.update_or_create(tournament_id=pairing.tournament_id, defaults=choice)


def _at_tables(tournament_id: int) -> list[Pairing]:
    pairings = Pairing.objects.filter(AT_A_TABLE, tournament=tournament_id).select_related("table")
    return list(pairings.only("tournament", "table_number", "table__status", "table__sheet"))


def _closest(pairings: Sequence[Pairing]) -> Pairing | None:
    return min(pairings, key=lambda one: (_is_waiting(one), _gap(one), one.table_number or 0), default=None)


def _is_waiting(pairing: Pairing) -> bool:
    assert pairing.table
    return pairing.table.status == Table.Status.WAITING


def _gap(pairing: Pairing) -> int:
    assert pairing.table
    if not pairing.table.sheet:
        return UNSCORED_GAP
    first, second = totals_of(pairing.table.sheet)
    return abs(first - second)
