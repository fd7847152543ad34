"""What a director does with rounds."""

import time
from collections.abc import Collection, Sequence

from django.db import connection
from django.utils.translation import gettext as _

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, NotFound, Refusal
from tournaments.formats.state import Flag
from tournaments.models import Pairing, Round, Stage, Tournament
from tournaments.services import audit, drawing, outcomes, seating, sides
from tournaments.services.access import find_entry
from tournaments.services.change import directing, directing_after
from tournaments.services.snapshot import Snapshot

SCORING_PATIENCE = 5


def draw_round(
    user: Viewer, tournament: Tournament, number: int, publish: bool = True, draft: int | None = None
) -> tuple[Round, bool]:
    """The round, and whether this call changed anything. Its number makes pressing twice harmless.

    `draft` is the id of the draft that the director saw, so that no other is published in its place.
    """
    require_director(user, tournament.club)
    _let_scoring_finish(tournament)
    with directing_after(user, tournament, lambda seen: _find_or_draw(seen, number, draft)) as (
        locked,
        found,
    ):
        is_new = isinstance(found, drawing.NextRound)
        drawn = drawing.save_draft(locked, found, user) if isinstance(found, drawing.NextRound) else found
        publishing = publish and drawn.is_draft
        if publishing:
            drawing.require_settled(locked)
            drawing.publish_round(locked, drawn, user)
    return drawn, is_new or publishing


def _find_or_draw(tournament: Tournament, number: int, draft: int | None) -> Round | drawing.NextRound:
    drawn = tournament.drawn_rounds.filter(number=number).first()
    if drawn and drawn.knockout and drawing.unsettled(tournament).filter(round__number=number - 1).exists():
        raise Conflict(_("The round before is not finished."), code="round_unfinished")
    if draft and (drawn is None or drawn.pk != draft):
        raise Conflict(
            _("The entries or results have changed since that draft. Draw again."), code="stale_draft"
        )
    if drawn:
        return drawn
    if number != drawing.latest_round(tournament) + 1:
        raise Conflict(_("Round %(number)d is not the next to draw.") % {"number": number}, code="not_next")
    return drawing.work_out(tournament)


def _let_scoring_finish(tournament: Tournament) -> None:
    """A director who has just typed the last result should not be told to come back in a moment."""
    give_up = time.monotonic() + SCORING_PATIENCE
    waiting = drawing.unsettled(tournament).values_list("status", flat=True)
    while (
        not connection.in_atomic_block
        and set(waiting.all()) == {Pairing.Status.SCORING}
        and time.monotonic() < give_up
    ):
        time.sleep(0.05)


def take_back(user: Viewer, tournament: Tournament, number: int) -> None:
    """Removes a round in which nothing has been played, and any after it."""
    with directing(user, tournament) as locked:
        snapshot = Snapshot(locked)
        if not locked.drawn_rounds.filter(number=number).exists():
            raise NotFound(_("There is no such round."))
        if number > 1 and snapshot.draws_itself:
            raise Conflict(_("This event draws each round by itself, so it would draw this one again."))
        if locked.drawn_rounds.filter(number=number - 1, knockout=True).exists():
            raise Conflict(_("A bracket can be taken back only as a whole, from its first round."))
        for pairing in locked.pairings.filter(round__number__gte=number):
            if pairing.has_begun and not (pairing.absent and snapshot.withdrawn.issuperset(pairing.absent)):
                raise Conflict(_("That round has results, or play has begun. Clear those first."))
        drawing.take_back_after(locked, number - 1, user)


def swap(user: Viewer, tournament: Tournament, number: int, one: int, other: int) -> None:
    """Two entries change places in a draft."""
    with directing(user, tournament) as locked:
        draft = locked.pairings.filter(round__number=number, status=Pairing.Status.DRAFT)
        pairings = list(draft.select_related("stage").prefetch_related("members"))
        if not pairings:
            raise Conflict(_("Only a round that is not yet published can be changed."))
        snapshot = Snapshot(locked)
        drawn = {entry for pairing in pairings for entry in pairing.entry_ids}
        if one == other or not {one, other} <= drawn - snapshot.withdrawn:
            raise Refusal(_("Choose two different entries from this round."))
        touched = [pairing for pairing in pairings if {one, other} & set(pairing.entry_ids)]
        if touched[0].stage_id != touched[-1].stage_id:
            raise Refusal(_("Those two are in different parts of the event."))
        swapped = {one: other, other: one}
        for pairing in touched:
            wanted = [[swapped.get(entry, entry) for entry in side] for side in pairing.sides]
            sides.line_up(pairing, wanted, snapshot)
            pairing.flags = [Flag.ADJUSTED]
        sides.rewrite(touched)
        tables = {pairing.pk: pairing.table_number for pairing in pairings}
        drawing.arrange(snapshot, pairings)
        moved = [
            pairing
            for pairing in pairings
            if pairing in touched or pairing.table_number != tables[pairing.pk]
        ]
        Pairing.objects.bulk_update(moved, ["flags", "table_number"])
        names = {"entry": find_entry(locked, one).name, "other": find_entry(locked, other).name}
        audit.note(locked, user, "swapped", round=number, **names)


def _holds_its_entries(pairing: Pairing) -> bool:
    """False for a bye, and for a forfeit unless it stands for a meeting that the format owes."""
    if pairing.absent:
        return pairing.stage.format_class.owes_meetings
    return not pairing.is_bye


def unseated(snapshot: Snapshot) -> dict[Stage, list[int]]:
    """Those with nobody to play in the latest round, in each stage where they are enough for a table."""
    in_rounds = [stage for stage in snapshot.current_stages if not stage.format_class.follows_results]
    if not in_rounds or snapshot.tournament.ended_early:
        return {}
    latest = snapshot.tournament.pairings.filter(round__number=drawing.latest_round(snapshot.tournament))
    busy = set()
    playing = set()
    for pairing in latest.select_related("stage").prefetch_related("members"):
        busy.update(pairing.entry_ids if _holds_its_entries(pairing) else pairing.absent)
        playing.add(pairing.stage_id)
    free = set(snapshot.active) - busy
    waiting = {
        stage: [entry for entry in snapshot.field_of(stage) if entry in free]
        for stage in in_rounds
        if stage.pk in playing
    }
    least = snapshot.tournament.entries_per_table
    return {stage: entries for stage, entries in waiting.items() if len(entries) >= least}


def seat_unseated(
    user: Viewer, tournament: Tournament, among: Collection[int] | None = None, most: int | None = None
) -> list[Pairing]:
    """Adds up to `most` tables for the unseated, or those of them `among` these. The format chooses who plays whom."""
    with directing(user, tournament) as locked:
        snapshot = Snapshot(locked)
        meetings = []
        for stage, waiting in unseated(snapshot).items():
            chosen = [entry for entry in waiting if among is None or entry in among]
            if len(chosen) >= locked.entries_per_table:
                meetings += snapshot.format_of(stage).draw_among(chosen)
        if not meetings:
            message = _("A table takes %(size)d entries who have nobody to play, and are free to meet.")
            raise Conflict(message % {"size": locked.entries_per_table}, code="nobody_to_seat")
        added = [_add_table(locked, user, [*first, *second]) for first, second in meetings[:most]]
    return list(tournament.pairings.filter(pk__in=[pairing.pk for pairing in added]))


def add_table(user: Viewer, tournament: Tournament, entries: Sequence[int]) -> Pairing:
    """Seats entries with nobody to play in the latest round: late, with a bye, or left by their opponents."""
    with directing(user, tournament) as locked:
        added = _add_table(locked, user, entries)
    # Online, it has been given a table since.
    added.refresh_from_db()
    return added


def _add_table(tournament: Tournament, user: Viewer, entries: Sequence[int]) -> Pairing:
    snapshot = Snapshot(tournament)
    stage = _stage_for(snapshot, entries)
    drawn = tournament.drawn_rounds.get(number=drawing.latest_round(tournament))
    for pairing in tournament.pairings.filter(round=drawn, members__entry__in=entries).distinct():
        _release(snapshot, pairing, entries)
    drawing.drop_draft(tournament)
    added = Pairing(
        tournament=tournament,
        stage=stage,
        round=drawn,
        status=Pairing.Status.READY,
        flags=[Flag.ADDED],
        version=1,
    )
    half = len(entries) // 2
    sides.line_up(added, [entries[:half], entries[half:]], snapshot)
    drawing.arrange(Snapshot(tournament), [added], seating.tables_in_use(snapshot, drawn))
    sides.create([added])
    audit.note_on(added, user, "table_added")
    return added


def _stage_for(snapshot: Snapshot, entries: Sequence[int]) -> Stage:
    """The stage under way in which these entries can make up a table."""
    in_rounds = [stage for stage in snapshot.current_stages if not stage.format_class.follows_results]
    if not in_rounds or snapshot.tournament.ended_early:
        raise Conflict(_("A table can be added only to a running Swiss, mixer or round-robin round."))
    size = snapshot.tournament.entries_per_table
    for stage in in_rounds:
        able = set(entries).intersection(snapshot.active, snapshot.field_of(stage))
        if len(able) == len(entries) == size:
            return stage
    raise Refusal(_("A table takes %(size)d different entries who have checked in.") % {"size": size})


def _release(snapshot: Snapshot, pairing: Pairing, entries: Sequence[int]) -> None:
    """Dissolves a bye or a forfeit. Anyone in it who came, and is still left over, gets a bye."""
    if _holds_its_entries(pairing):
        raise Conflict(_("One of them has a match in this round already."))
    for entry in pairing.entry_ids:
        if entry not in entries and entry not in pairing.absent:
            bye = Pairing(tournament=pairing.tournament, stage=pairing.stage, round=pairing.round, version=1)
            sides.line_up(bye, [[entry], []], snapshot)
            outcomes.conclude(bye, Pairing.Outcome.BYE, 0)
            sides.create([bye])
    pairing.delete()
