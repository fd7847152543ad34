"""Keeps a tournament's bracket in step with its results."""

from collections.abc import Mapping, Sequence
from itertools import count

from django.utils import timezone

from tournaments.draws.bracket import FINAL, LEAF, RESET, THIRD, WINNER, Slot, Source, last_slot, slots_for
from tournaments.models import Pairing, Round, Tournament
from tournaments.models.pairing import new_key
from tournaments.services import audit, outcomes
from tournaments.services.field import Field

Status = Pairing.Status
# A side of a match is None while it is unknown, and empty if nobody is coming.
Side = list[int] | None


def slots_of(tournament: Tournament) -> tuple[Slot, ...]:
    return slots_for(len(tournament.bracket_seeds), tournament.is_double_elimination, tournament.third_place)


def by_slot(tournament: Tournament) -> dict[str, Pairing]:
    return {pairing.slot: pairing for pairing in tournament.pairings.exclude(slot="").select_related("round")}


def build(tournament: Tournament, first: Round) -> None:
    """Grows the whole bracket from its first round, as the director left that."""
    opening = list(first.pairings.order_by("pk"))
    tournament.bracket_seeds = [side[0] if side else None for pairing in opening for side in pairing.sides]
    slots = slots_of(tournament)
    rounds = {1: first}
    for depth in range(2, max(slot.round for slot in slots) + 1):
        rounds[depth] = tournament.drawn_rounds.create(
            number=first.number + depth - 1, knockout=True, published_at=timezone.now()
        )
    first.pairings.update(status=Status.WAITING, table_number=None)
    Pairing.objects.bulk_create(
        Pairing(tournament=tournament, round=rounds[slot.round], slot=slot.name, status=Status.WAITING)
        for slot in sorted(slots, key=lambda slot: slot.round)
        if slot.round > 1
    )


def _side_from(source: Source, leaves: Sequence[int | None], pairings: Mapping[str, Pairing]) -> Side:
    if source.kind == LEAF:
        entry = leaves[int(source.name)]
        return [] if entry is None else [entry]
    earlier = pairings[source.name]
    if earlier.advancing is None:
        return None
    if earlier.advancing == Pairing.NEITHER:
        return []
    return list(earlier.sides[earlier.advancing if source.kind == WINNER else 1 - earlier.advancing])


def _sides_for(slot: Slot, leaves: Sequence[int | None], pairings: Mapping[str, Pairing]) -> list[Side]:
    final = pairings.get(FINAL)
    # The final is played again only if its loser had not lost before.
    if (
        slot.name == RESET
        and final
        and final.advancing is not None
        and (final.advancing != 1 or final.is_bye)
    ):
        return [[], []]
    return [_side_from(source, leaves, pairings) for source in slot.sources]


def bring_up_to_date(tournament: Tournament, field: Field) -> None:
    pairings = by_slot(tournament)
    taken = {pairing.table_number for pairing in pairings.values() if pairing.is_open}
    free_tables = (number for number in count(1) if number not in taken)
    for slot in slots_of(tournament):
        pairing, wanted = pairings[slot.name], _sides_for(slot, tournament.bracket_seeds, pairings)
        sides, waiting = [side or [] for side in wanted], None in wanted
        if pairing.sides == sides and waiting == (pairing.status == Status.WAITING):
            continue
        if pairing.has_begun:
            audit.note_on(pairing, None, "replay", before=audit.result_text(pairing))
        outcomes.wipe(pairing)
        pairing.sides, pairing.lineup, pairing.table_number = sides, field.lineup(sides), None
        if waiting:
            pairing.status = Status.WAITING
        elif not any(sides):
            pairing.status, pairing.advancing = Status.SKIPPED, Pairing.NEITHER
        elif not all(sides):
            outcomes.conclude(pairing, Pairing.Outcome.BYE, 0 if sides[0] else 1)
        elif gone := field.withdrawn.intersection(pairing.entry_ids):
            outcomes.forfeit(pairing, gone)
        else:
            pairing.status, pairing.table_number = Status.READY, next(free_tables)
            # Its old sheet, if one was printed, names other players.
            pairing.key = new_key()
        outcomes.save(pairing)


def depending_on(pairing: Pairing) -> list[Pairing]:
    """The later matches, at a table or over, that would have other sides if this one had another winner.

    With real cards nothing shows that play has begun, so one that has been called to its table counts.
    """
    pairings, reached = by_slot(pairing.tournament), {pairing.slot}
    for slot in slots_of(pairing.tournament):
        if any(source.name in reached for source in slot.sources):
            reached.add(slot.name)
    return [
        later
        for name, later in pairings.items()
        if name in reached and later != pairing and (later.has_begun or later.is_open)
    ]


def how_far(tournament: Tournament, pairings: Mapping[str, Pairing]) -> dict[int, float]:
    """For each entry in the bracket, a number that is higher the later it went out."""
    slots = slots_of(tournament)
    alive = last_slot(slots).round + 1
    reached: dict[int, float] = {entry: alive for entry in tournament.bracket_seeds if entry}
    for slot in slots:
        pairing = pairings[slot.name]
        if pairing.advancing is None:
            continue
        second_life = tournament.is_double_elimination and slot.name.startswith("W")
        for team, side in enumerate(pairing.sides):
            for entry in side:
                if slot.name == THIRD:
                    reached[entry] += 0.5 * (team == pairing.advancing)
                elif pairing.advancing == Pairing.NEITHER or (team != pairing.advancing and not second_life):
                    reached[entry] = slot.round
                if slot.name == FINAL and pairings[RESET].status != Status.SKIPPED:
                    reached[entry] = alive
    return reached
