"""Writing who is on each side of a pairing. The caller holds the tournament's lock."""

from collections.abc import Collection, Sequence

from tournaments.formats.state import Sides
from tournaments.models import Pairing, SideMember
from tournaments.services.snapshot import Snapshot


def line_up(pairing: Pairing, sides: Sides, snapshot: Snapshot, absent: Collection[int] = ()) -> None:
    """Puts these entries' current players on a pairing, in memory. `create` or `rewrite` then stores them."""
    pairing.seated = []
    for team, side in enumerate(sides):
        players = [(entry, player) for entry in side for player in snapshot.players[entry]]
        for place, (entry, player) in enumerate(players):
            member = SideMember(
                seat=team + 2 * place, entry_id=entry, player_id=player, absent=entry in absent
            )
            pairing.seated.append(member)


def create(pairings: Sequence[Pairing]) -> None:
    """Stores new pairings, with their sides."""
    Pairing.objects.bulk_create(pairings)
    _store_members(pairings)


def rewrite(pairings: Sequence[Pairing]) -> None:
    """Stores the sides that `line_up` has given to pairings that exist."""
    SideMember.objects.filter(pairing__in=pairings).delete()
    _store_members(pairings)


def mark_absent(pairing: Pairing, absent: Collection[int]) -> None:
    """These entries, and no others, forfeited."""
    for member in pairing.seated:
        if member.absent != (member.entry_id in absent):
            member.absent = not member.absent
            member.save(update_fields=["absent"])


def _store_members(pairings: Sequence[Pairing]) -> None:
    for pairing in pairings:
        for member in pairing.seated:
            member.pairing_id = pairing.pk
    SideMember.objects.bulk_create(member for pairing in pairings for member in pairing.seated)
