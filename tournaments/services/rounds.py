"""What a director does with rounds."""

import time
from collections.abc import Sequence
from itertools import count
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from accounts.services.access import require_director
from core.refusals import Conflict, NotFound, Refusal
from tournaments.models import Pairing, Round, Tournament
from tournaments.services import audit, drawing, outcomes
from tournaments.services.access import find_entry
from tournaments.services.change import directing
from tournaments.services.field import Field

SCORING_PATIENCE = 5


def draw_round(
    user: Any, tournament: Tournament, number: int, publish: bool = True, draft: int | None = None
) -> tuple[Round, bool]:
    """The round, and whether this call changed anything. Its number makes pressing twice harmless.

    `draft` is the id of the draft that the director saw, so that no other is published in its place.
    """
    require_director(user, tournament.club)
    _let_scoring_finish(tournament)
    with directing(user, tournament) as locked:
        drawn, changed = locked.drawn_rounds.filter(number=number).first(), False
        if drawn and drawn.knockout and drawing.unsettled(locked).filter(round__number=number - 1).exists():
            raise Conflict(_("The round before is not finished."), code="round_unfinished")
        if draft and (drawn is None or drawn.pk != draft):
            raise Conflict(
                _("The entries or results have changed since that draft. Draw again."), code="stale_draft"
            )
        if drawn is None:
            if number != drawing.latest_round(locked) + 1:
                raise Conflict(
                    _("Round %(number)d is not the next to draw.") % {"number": number}, code="not_next"
                )
            drawn, changed = drawing.draft(locked, user), True
        if publish and drawn.is_draft:
            if drawing.unsettled(locked).exists():
                raise Conflict(_("The round before is not finished."), code="round_unfinished")
            drawing.publish_round(locked, drawn, user)
            changed = True
    return drawn, changed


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


def take_back(user: Any, tournament: Tournament, number: int) -> None:
    with directing(user, tournament) as locked:
        field, drawn = Field(locked), locked.drawn_rounds.filter(number=number).first()
        if drawn is None:
            raise NotFound(_("There is no such round."))
        if number > 1 and (locked.auto_advance or field.is_all_bots):
            raise Conflict(_("This event draws each round by itself, so it would draw this one again."))
        later = locked.pairings.filter(round__number__gte=number)
        if locked.drawn_rounds.filter(number=number - 1, knockout=True).exists():
            raise Conflict(_("A bracket can be taken back only as a whole, from its first round."))
        if any(
            one.has_begun and not (one.absent and field.withdrawn.issuperset(one.absent)) for one in later
        ):
            raise Conflict(_("That round has results, or play has begun. Clear those first."))
        drawing.take_back_after(locked, number - 1, user)


def swap(user: Any, tournament: Tournament, number: int, one: int, other: int) -> None:
    """Two entries change places in a draft."""
    with directing(user, tournament) as locked:
        pairings = list(locked.pairings.filter(round__number=number, status=Pairing.Status.DRAFT))
        if not pairings:
            raise Conflict(_("Only a round that is not yet published can be changed."))
        drawn = {entry for pairing in pairings for entry in pairing.entry_ids}
        field = Field(locked)
        if one == other or not {one, other} <= drawn - field.withdrawn:
            raise Refusal(_("Choose two different entries from this round."))
        for pairing in pairings:
            if {one, other} & set(pairing.entry_ids):
                pairing.sides = [
                    [{one: other, other: one}.get(entry, entry) for entry in side] for side in pairing.sides
                ]
                pairing.flags = [Pairing.Flag.ADJUSTED]
        drawing.arrange(locked, pairings, field)
        Pairing.objects.bulk_update(pairings, ["sides", "lineup", "flags", "table_number"])
        names = {"entry": find_entry(locked, one).name, "other": find_entry(locked, other).name}
        audit.note(locked, user, "swapped", round=number, **names)


def holds_its_entries(pairing: Pairing) -> bool:
    """False for a bye, and for a forfeit unless it stands for a meeting that a round robin owes."""
    if pairing.absent:
        return pairing.tournament.format == Tournament.Format.ROUND_ROBIN
    return not pairing.is_bye


def _release(pairing: Pairing, entries: Sequence[int], field: Field) -> None:
    """Dissolves a bye or a forfeit. Anyone in a mixer who came, and is still left over, sits out."""
    if holds_its_entries(pairing):
        raise Conflict(_("One of them has a match in this round already."))
    for entry in pairing.entry_ids:
        if entry not in entries and entry not in pairing.absent:
            sides = [[entry], []]
            bye = Pairing(
                tournament=pairing.tournament, round=pairing.round, sides=sides, lineup=field.lineup(sides)
            )
            outcomes.conclude(bye, Pairing.Outcome.BYE, 0)
            outcomes.save(bye)
    pairing.delete()


def add_table(user: Any, tournament: Tournament, entries: Sequence[int]) -> Pairing:
    """Seats entries with nobody to play in the latest round: late, with a bye, or left by their opponents."""
    with directing(user, tournament) as locked:
        field, drawn = Field(locked), locked.drawn_rounds.filter(published_at__isnull=False).last()
        if drawn is None or drawn.knockout or locked.ended_early:
            raise Conflict(_("A table can be added only to a running Swiss, mixer or round-robin round."))
        size = locked.entries_per_table
        if len(set(entries)) != size or len(entries) != size or not set(entries) <= set(field.active):
            raise Refusal(_("A table takes %(size)d different entries who have checked in.") % {"size": size})
        for pairing in locked.pairings.filter(round=drawn):
            if set(entries) & set(pairing.entry_ids):
                _release(pairing, entries, field)
        drawing.drop_draft(locked)
        sides = [list(entries[: size // 2]), list(entries[size // 2 :])]
        added = Pairing(
            tournament=locked,
            round=drawn,
            status=Pairing.Status.READY,
            sides=sides,
            flags=[Pairing.Flag.ADDED],
        )
        drawing.arrange(locked, [added], field)
        taken = set(drawn.pairings.values_list("table_number", flat=True))
        added.table_number = next(number for number in count(1) if number not in taken)
        outcomes.save(added)
        audit.note_on(added, user, "table_added")
    return added
