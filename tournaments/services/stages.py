"""Keeps a locked event's stages in step with its settings, and their matches with their results."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Conflict
from tournaments.formats.state import Fixture
from tournaments.models import Entry, Pairing, Round, SideMember, Stage, StageEntry, Tournament
from tournaments.models.pairing import new_key
from tournaments.services import audit, outcomes, queueing, seating, sides
from tournaments.services.snapshot import Snapshot

Status = Pairing.Status


def lay_out(tournament: Tournament) -> None:
    """Makes the stages that the settings call for. Those that have been drawn stay as they are."""
    tournament.stages.filter(pairings=None, started_at=None).delete()
    drawn = set(tournament.stages.values_list("number", flat=True))
    for number, plan in enumerate(tournament.stage_plans, 1):
        if number not in drawn:
            tournament.stages.create(
                number=number, phase=plan.phase, name=plan.name, group=plan.group, format=plan.format.key
            )


def add_to_field(stage: Stage, entries: Sequence[int]) -> None:
    """Seeds these entries after any that the stage has."""
    last = stage.picked.aggregate(last=Max("seed"))["last"] or 0
    StageEntry.objects.bulk_create(
        StageEntry(stage=stage, entry_id=entry, seed=seed) for seed, entry in enumerate(entries, last + 1)
    )


def reset_undrawn(tournament: Tournament) -> None:
    """A stage whose every round has been taken back has not begun."""
    undrawn = tournament.stages.filter(pairings=None)
    StageEntry.objects.filter(stage__in=undrawn).delete()
    undrawn.update(started_at=None, size=0, usual_rounds=None)
    tournament.entries.filter(status=Entry.Status.FILLER, appearances=None).delete()


def follow(snapshot: Snapshot) -> bool:
    """Calls the matches that the results so far lead to, and says whether there were any."""
    if snapshot.tournament.ended_early:
        return False
    changed = False
    if snapshot.tournament.format_class.drop_in and snapshot.current_stages:
        changed = queueing.set_countdown(snapshot)
        if queueing.rest_those_gone(snapshot):
            snapshot = Snapshot(snapshot.tournament)
            changed = True
    for stage in snapshot.current_stages:
        if stage.format_class.follows_results:
            fixtures = snapshot.format_of(stage).follow()
            _write(snapshot, stage, fixtures)
            changed = changed or bool(fixtures)
    return changed


def require_playable(snapshot: Snapshot, size: int) -> None:
    """Refuses a field of a size that the event's format cannot take."""
    tournament = snapshot.tournament
    objection = tournament.format_class.objection(tournament.format_settings, size)
    if objection:
        raise Conflict(objection, code="unplayable_field")


def admit(tournament: Tournament, entries: Sequence[int]) -> None:
    """Finds room in the stages under way for entries that have just checked in, or come back."""
    snapshot = Snapshot(tournament)
    under_way = snapshot.current_stages
    if not under_way:
        return
    if tournament.format_class.drop_in:
        queueing.join(tournament, entries)
        return
    drawn = set(SideMember.objects.filter(pairing__tournament=tournament).values_list("entry", flat=True))
    if under_way[0].format_class.any_order:
        require_playable(snapshot, len(drawn.union(snapshot.active)))
        _reopen(snapshot, under_way[0], entries)
    if any(snapshot.plan_of(stage).pick is None for stage in under_way):
        return
    placed = drawn.union(*(snapshot.field_of(stage) for stage in under_way))
    late = [entry for entry in entries if entry not in placed]
    # Over several groups they go one by one, so that the groups stay even.
    for arrivals in [late] if late and len(under_way) == 1 else [[entry] for entry in late]:
        _place_late(snapshot, arrivals)
        snapshot = Snapshot(tournament)


def _place_late(snapshot: Snapshot, late: Sequence[int]) -> None:
    """Puts them in the smallest stage with room, and of those, one with nobody whom they should not meet."""

    def crowding(stage: Stage) -> tuple[int, bool]:
        field = snapshot.field_of(stage)
        return len(field), any(snapshot.wishes.clash(late[0], other) for other in field)

    # A later phase's field was earned, so nobody joins it.
    for stage in sorted(snapshot.current_stages if snapshot.phase == 1 else [], key=crowding):
        fixtures = snapshot.format_of(stage).admit(late)
        if fixtures is not None:
            add_to_field(stage, late)
            _write(snapshot, stage, fixtures)
            return
    raise Conflict(
        _("The bracket has no unused bye for a late entry. While it has no results, you can take it back.")
    )


def _reopen(snapshot: Snapshot, stage: Stage, entries: Sequence[int]) -> None:
    """Gives back the fixtures that these entries forfeited only by leaving: at no table, and by nobody's ruling."""
    if snapshot.tournament.ended_early:
        return
    by_leaving = stage.pairings.filter(
        members__entry__in=entries, members__absent=True, entered_by=None, table=None
    )
    wanted = set(by_leaving.values_list("pk", flat=True))
    fixtures = [
        Fixture(old.round, old.sides, id=old.id).call(snapshot.withdrawn)
        for old in snapshot.format_of(stage).state.fixtures
        if old.id in wanted
    ]
    _write(snapshot, stage, fixtures)


def _write(snapshot: Snapshot, stage: Stage, fixtures: Sequence[Fixture]) -> None:
    """Stores the fixtures that a format has added or changed."""
    if not fixtures:
        return
    tournament = snapshot.tournament
    rounds = _rounds_for(tournament, stage, fixtures)
    stored = tournament.pairings.select_related("round", "stage").prefetch_related("members")
    known = stored.in_bulk([fixture.id for fixture in fixtures if fixture.id])
    tables = seating.table_numbers(snapshot, seating.tables_in_use(snapshot))
    added = []
    for fixture in fixtures:
        if fixture.id:
            pairing = known[fixture.id]
            _set_aside(pairing, fixture)
        else:
            pairing = Pairing(
                tournament=tournament, stage=stage, round=rounds[fixture.round], slot=fixture.slot
            )
            added.append(pairing)
        sides.line_up(pairing, fixture.sides, snapshot, fixture.absent)
        pairing.status = fixture.status
        pairing.outcome = fixture.outcome
        pairing.winner = fixture.winner
        pairing.advancing = fixture.advancing
        pairing.finished_at = timezone.now() if fixture.outcome else None
        seating.seat(snapshot, pairing, tables if fixture.status == Status.READY else None)
        if fixture.entries or fixture.status != Status.WAITING or fixture.id:
            pairing.version += 1
    for pairing in known.values():
        pairing.save()
    sides.rewrite(list(known.values()))
    sides.create(sorted(added, key=lambda pairing: pairing.round.number))


def _set_aside(pairing: Pairing, fixture: Fixture) -> None:
    if pairing.has_begun:
        audit.note_on(pairing, None, "replay", before=audit.result_text(pairing))
    outcomes.wipe(pairing)
    if pairing.sides != [list(side) for side in fixture.sides]:
        # Its old sheet, if one was printed, names other players.
        pairing.key = new_key()


def _rounds_for(tournament: Tournament, stage: Stage, fixtures: Sequence[Fixture]) -> dict[int, Round]:
    rounds = {drawn.number: drawn for drawn in tournament.drawn_rounds.all()}
    for number in sorted({fixture.round for fixture in fixtures} - set(rounds)):
        rounds[number] = tournament.drawn_rounds.create(
            number=number, knockout=stage.format_class.has_bracket, published_at=timezone.now()
        )
    return rounds
