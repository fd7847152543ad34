"""Drafting, publishing and taking back rounds. Only `work_out` runs without the tournament's lock."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.viewers import Viewer
from core.refusals import OUTAGES, Conflict, Refusal
from core.stored_text import retold
from tournaments import limits
from tournaments.formats.settings import ROUNDS
from tournaments.formats.state import Fixture, Flag
from tournaments.models import Pairing, Round, Stage, Tournament
from tournaments.services import audit, deadline, outcomes, queueing, seating, sides, stages
from tournaments.services.snapshot import Snapshot

Status = Pairing.Status

logger = logging.getLogger(__name__)


@dataclass
class NextRound:
    """A draw that has been worked out, and not yet stored."""

    number: int
    pairings: list[Pairing]
    # The entries picked for each stage that begins with it.
    fields: dict[Stage, list[int]]


def latest_round(tournament: Tournament) -> int:
    """The number of the last round published, or 0."""
    last = tournament.drawn_rounds.filter(published_at__isnull=False).last()
    return last.number if last else 0


def unsettled(tournament: Tournament) -> QuerySet[Pairing]:
    """The published matches that have no result yet."""
    return tournament.pairings.exclude(status__in=[*Pairing.SETTLED, Status.DRAFT])


def require_settled(tournament: Tournament) -> None:
    """Refuses while any published match has no result."""
    if unsettled(tournament).exists():
        raise Conflict(_("The round before is not finished."), code="round_unfinished")


def reason_for(error: Exception) -> str:
    """A failure in words for a director, fit to be stored. One that was not foreseen is logged for the operator too."""
    if isinstance(error, Refusal):
        return error.message[: limits.REASON_LENGTH]
    logger.error("An event could not go on", exc_info=error)
    text = gettext_noop("The site met a fault: %(fault)s") % {"fault": repr(error)}
    return text[: limits.REASON_LENGTH]


def work_out(tournament: Tournament) -> NextRound:
    """Draws the next round, and writes nothing."""
    require_settled(tournament)
    snapshot = Snapshot(tournament)
    coming = snapshot.next_stages()
    if not coming:
        raise Conflict(_("There are no more rounds to draw."), code="no_more_rounds")
    if not snapshot.phase:
        deadline.require_bots_in(tournament)
        stages.require_playable(snapshot, len(snapshot.active))
    least = 0 if tournament.format_class.drop_in else tournament.entries_per_table
    coming = [
        stage for stage in coming if stage.started_at or len(snapshot.format_of(stage).state.active) >= least
    ]
    if not coming:
        message = _("A draw needs at least %(least)d entries who have checked in.")
        raise Conflict(message % {"least": least}, code="too_few_entries")
    try:
        pairings = [pairing for stage in coming for pairing in _pairings_of(snapshot, stage)]
        arrange(snapshot, pairings)
    except (Refusal, *OUTAGES):
        raise
    except Exception as error:
        message = _("The draw failed. %(reason)s") % {"reason": retold(reason_for(error))}
        raise Conflict(message, code="draw_failed") from error
    picking = [stage for stage in coming if snapshot.plan_of(stage).pick and not stage.started_at]
    fields = {stage: list(snapshot.format_of(stage).state.field) for stage in picking}
    return NextRound(latest_round(tournament) + 1, pairings, fields)


def _pairings_of(snapshot: Snapshot, stage: Stage) -> list[Pairing]:
    format = snapshot.format_of(stage)
    moved = format.moved_by_wishes()
    pairings = []
    for place, meeting in enumerate(format.draw(), 1):
        pairing = Pairing(
            tournament=snapshot.tournament, stage=stage, status=Status.DRAFT, slot=format.slot_of(place)
        )
        sides.line_up(pairing, meeting, snapshot)
        if moved.intersection(pairing.entry_ids) and not snapshot.wishes.any_clash(pairing.entry_ids):
            pairing.flags = [Flag.KEPT_APART]
        pairings.append(pairing)
    return pairings


def arrange(snapshot: Snapshot, pairings: Sequence[Pairing], taken: Collection[int | None] = ()) -> None:
    """Gives unpublished pairings their tables, of those not `taken`, and a flag for each oddity."""
    tables = seating.table_numbers(snapshot, taken)
    for pairing in pairings:
        lasting = [flag for flag in pairing.flags if flag in (Flag.ADJUSTED, Flag.ADDED, Flag.KEPT_APART)]
        pairing.flags = lasting + snapshot.format_of(pairing.stage).oddities(pairing.sides)
        is_played = all(pairing.sides) and snapshot.withdrawn.isdisjoint(pairing.entry_ids)
        seating.seat(snapshot, pairing, tables if is_played else None)


def save_draft(tournament: Tournament, worked_out: NextRound, actor: Viewer | None) -> Round:
    """Stores a draw as a round that only directors see."""
    knockout = any(pairing.slot for pairing in worked_out.pairings)
    drawn = tournament.drawn_rounds.create(number=worked_out.number, knockout=knockout)
    for stage, field in worked_out.fields.items():
        stages.add_to_field(stage, field)
    for pairing in worked_out.pairings:
        pairing.round = drawn
    sides.create(worked_out.pairings)
    audit.note(tournament, actor, "drafted", round=drawn.number)
    return drawn


def publish_round(tournament: Tournament, drawn: Round, actor: Viewer | None) -> None:
    """Calls a draft's matches to their tables, and starts the timer."""
    snapshot = Snapshot(tournament)
    drawn.published_at = timezone.now()
    drawn.save()
    in_round = set(drawn.pairings.values_list("stage", flat=True))
    if tournament.format_class.drop_in:
        # Its draw is empty. The first tables follow below, as all later ones do.
        in_round = {stage.pk for stage in snapshot.stages}
        queueing.add_fillers(tournament)
    for stage in snapshot.stages:
        if stage.pk in in_round and not stage.started_at:
            _start(snapshot, stage, drawn)
    drawn.pairings.update(status=Status.READY)
    drawn.pairings.exclude(slot="").exclude(table_number=None).update(version=F("version") + 1)
    _decide_unplayed(snapshot, drawn)
    tournament.status = Tournament.Status.RUNNING
    is_timed = not any(stage.format_class.any_order for stage in snapshot.stages if stage.pk in in_round)
    _start_timer(tournament, drawn.number, tournament.round_minutes if is_timed else None)
    stages.follow(Snapshot(tournament))
    audit.note(tournament, actor, "published", round=drawn.number)


def _start_timer(tournament: Tournament, number: int, minutes: int | None) -> None:
    tournament.timer_round = number
    tournament.timer_ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
    tournament.timer_paused_seconds = None


def time_bracket(tournament: Tournament) -> bool:
    """Starts the timer afresh once the last match of a bracket's round is over, and says whether it did."""
    if not tournament.round_minutes:
        return False
    earliest = unsettled(tournament).filter(round__knockout=True).aggregate(number=Min("round__number"))
    if (earliest["number"] or 0) <= tournament.timer_round:
        return False
    _start_timer(tournament, earliest["number"], tournament.round_minutes)
    return True


def _start(snapshot: Snapshot, stage: Stage, drawn: Round) -> None:
    format = snapshot.format_of(stage)
    stage.started_at = drawn.published_at
    stage.size = len(format.state.active)
    stage.usual_rounds = None if format.state.options.get(ROUNDS.name) else format.usual_rounds()
    stage.save()


def _decide_unplayed(snapshot: Snapshot, drawn: Round) -> None:
    """Byes and forfeits. Those that end alike are written together, since a bracket may have hundreds."""
    alike = defaultdict(list)
    for pairing in drawn.pairings.filter(table_number=None).prefetch_related("members"):
        fixture = Fixture(drawn.number, pairing.sides, pairing.slot).call(snapshot.withdrawn)
        sides.mark_absent(pairing, fixture.absent)
        alike[fixture.status, fixture.outcome, fixture.winner, fixture.advancing].append(pairing.pk)
    for (status, outcome, winner, advancing), pairings in alike.items():
        drawn.pairings.filter(pk__in=pairings).update(
            status=status,
            outcome=outcome,
            winner=winner,
            advancing=advancing,
            finished_at=drawn.published_at,
            version=F("version") + 1,
        )


def take_back_after(tournament: Tournament, number: int, actor: Viewer | None) -> None:
    """Removes every round after `number`. Any results in them live on in the audit log."""
    outcomes.close_tables(tournament.pairings.filter(round__number__gt=number))
    for drawn in tournament.drawn_rounds.filter(number__gt=number).reverse():
        for pairing in drawn.pairings.exclude(status=Status.DRAFT).prefetch_related("members"):
            if pairing.has_begun:
                audit.note_on(pairing, actor, "replay", before=audit.result_text(pairing))
        audit.note(tournament, actor, "discarded", round=drawn.number)
        drawn.delete()
        tournament.ended_early = False
    stages.reset_undrawn(tournament)
    if not latest_round(tournament):
        tournament.status = Tournament.Status.REGISTRATION
        tournament.finished_at = None


def drop_draft(tournament: Tournament) -> None:
    """For a change that a draft did not reckon with."""
    if tournament.drawn_rounds.filter(published_at=None).exists():
        take_back_after(tournament, latest_round(tournament), None)
