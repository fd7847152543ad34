"""Table numbers, and what a director has asked of them. The caller holds the tournament's lock."""

from collections.abc import Collection
from itertools import combinations

from django.db.models import Q

from tournaments.draws.wishes import TableNumbers
from tournaments.formats.state import Flag
from tournaments.models import Pairing, Round
from tournaments.services.snapshot import Snapshot

SEATING_FLAGS = (Flag.NOT_APART, Flag.TABLE_MOVED)


def table_numbers(snapshot: Snapshot, taken: Collection[int | None] = ()) -> TableNumbers:
    """The event's tables, but for those that are `taken`."""
    return TableNumbers(snapshot.tournament.first_table or 1, snapshot.wishes.tables, taken)


def tables_in_use(snapshot: Snapshot, drawn: Round | None = None) -> set[int | None]:
    """The tables of the matches in play, and of all those of a round."""
    in_use = Q(status__in=Pairing.OPEN)
    if drawn:
        in_use |= Q(round=drawn)
    return set(snapshot.tournament.pairings.filter(in_use).values_list("table_number", flat=True))


def seat(snapshot: Snapshot, pairing: Pairing, tables: TableNumbers | None) -> None:
    """Gives a match its table, in memory, and a flag for each wish that is not met. With no `tables`, it has none."""
    pairing.flags = [flag for flag in pairing.flags if flag not in SEATING_FLAGS]
    if tables is None:
        pairing.table_number = None
        return
    wishes = snapshot.wishes
    entries = pairing.entry_ids
    pairing.table_number = tables.give(entries, may_share=pairing.stage.format_class.any_order)
    if any(wishes.share_label(one, other) for one, other in combinations(entries, 2)):
        pairing.flags.append(Flag.NOT_APART)
    if any(wishes.tables.get(entry, pairing.table_number) != pairing.table_number for entry in entries):
        pairing.flags.append(Flag.TABLE_MOVED)


def seat_again(snapshot: Snapshot, pairing: Pairing) -> None:
    """For a match that is to be played after all: its own table if nobody has taken it since, or else another."""
    others = snapshot.tournament.pairings.exclude(pk=pairing.pk)
    drawn = None if pairing.slot else pairing.round
    is_taken = others.filter(Q(status__in=Pairing.OPEN) | Q(round=drawn), table_number=pairing.table_number)
    if pairing.table_number is None or is_taken.exists():
        seat(snapshot, pairing, table_numbers(snapshot, tables_in_use(snapshot, drawn)))
