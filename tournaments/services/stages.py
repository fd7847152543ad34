"""Keeps a locked event's stages in step with its settings, and their matches with their results."""

from collections.abc import Sequence
from itertools import count

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Conflict
from tournaments.formats.state import Fixture
from tournaments.models import Pairing, Round, Stage, StageEntry, Tournament
from tournaments.models.pairing import new_key
from tournaments.services import audit, outcomes, sides
from tournaments.services.snapshot import Snapshot

Status = Pairing.Status


def lay_out(tournament: Tournament) -> None:
    """Makes the stages that the settings call for. Those that have been drawn stay as they are."""
    tournament.stages.filter(pairings=None).delete()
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


def follow(snapshot: Snapshot) -> bool:
    """Calls the matches that the results so far lead to, and says whether there were any."""
    if snapshot.tournament.ended_early:
        return False
    changed = False
    for stage in snapshot.current_stages:
        if stage.format_class.follows_results:
            fixtures = snapshot.format_of(stage).follow()
            _write(snapshot, stage, fixtures)
            changed = changed or bool(fixtures)
    return changed


def admit(tournament: Tournament, entries: Sequence[int]) -> None:
    """Finds room for entries that have just checked in, if the stages under way have picked their fields."""
    snapshot = Snapshot(tournament)
    under_way = snapshot.current_stages
    if not under_way or any(snapshot.plan_of(stage).pick is None for stage in under_way):
        return
    placed = {entry for stage in under_way for entry in snapshot.field_of(stage)}
    late = [entry for entry in entries if entry not in placed]
    if not late:
        return
    # A later phase's field was earned, so nobody joins it.
    for stage in sorted(
        under_way if snapshot.phase == 1 else [], key=lambda stage: len(snapshot.field_of(stage))
    ):
        fixtures = snapshot.format_of(stage).admit(late)
        if fixtures is not None:
            add_to_field(stage, late)
            _write(snapshot, stage, fixtures)
            return
    raise Conflict(
        _("The bracket has no unused bye for a late entry. While it has no results, you can take it back.")
    )


def _write(snapshot: Snapshot, stage: Stage, fixtures: Sequence[Fixture]) -> None:
    """Stores the fixtures that a format has added or changed."""
    if not fixtures:
        return
    tournament = snapshot.tournament
    rounds = _rounds_for(tournament, stage, fixtures)
    stored = tournament.pairings.select_related("round").prefetch_related("members")
    known = stored.in_bulk([fixture.id for fixture in fixtures if fixture.id])
    taken = set(tournament.pairings.filter(status__in=Pairing.OPEN).values_list("table_number", flat=True))
    free_tables = (number for number in count(1) if number not in taken)
    added = []
    for fixture in fixtures:
        if fixture.id:
            pairing = known[fixture.id]
            _set_aside(pairing)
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
        pairing.table_number = next(free_tables) if fixture.status == Status.READY else None
        if fixture.entries or fixture.status != Status.WAITING or fixture.id:
            pairing.version += 1
    for pairing in known.values():
        pairing.save()
    sides.rewrite(list(known.values()))
    sides.create(sorted(added, key=lambda pairing: pairing.round.number))


def _set_aside(pairing: Pairing) -> None:
    if pairing.has_begun:
        audit.note_on(pairing, None, "replay", before=audit.result_text(pairing))
    outcomes.wipe(pairing)
    # Its old sheet, if one was printed, names other players.
    pairing.key = new_key()


def _rounds_for(tournament: Tournament, stage: Stage, fixtures: Sequence[Fixture]) -> dict[int, Round]:
    rounds = {drawn.number: drawn for drawn in tournament.drawn_rounds.all()}
    for number in sorted({fixture.round for fixture in fixtures} - set(rounds)):
        rounds[number] = tournament.drawn_rounds.create(
            number=number, knockout=stage.format_class.has_bracket, published_at=timezone.now()
        )
    return rounds
