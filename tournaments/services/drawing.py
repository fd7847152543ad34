"""Drafting, publishing and taking back the rounds of a locked tournament."""

import math
import random
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Conflict
from tournaments.draws import bracket, whist
from tournaments.draws.history import History, Meeting, pair
from tournaments.draws.mixer import draw_mixer
from tournaments.draws.round_robin import draw_round_robin, still_to_meet
from tournaments.draws.swiss import draw_swiss
from tournaments.models import Pairing, Round, Tournament
from tournaments.services import audit, knockout, outcomes
from tournaments.services.field import Field
from tournaments.services.standings import scores_of, standings_of

Format, Flag, Status = Tournament.Format, Pairing.Flag, Pairing.Status
ROUND, BRACKET = "round", "bracket"


def latest_round(tournament: Tournament) -> int:
    last = tournament.drawn_rounds.filter(published_at__isnull=False).last()
    return last.number if last else 0


def planned_rounds(tournament: Tournament, entries: int) -> int:
    """Of a Swiss, mixer or round robin, not counting a knockout after it."""
    if tournament.format == Format.ROUND_ROBIN:
        return max(entries - 1 + entries % 2, 1)
    if fixed := tournament.rounds or tournament.usual_rounds:
        return fixed
    if tournament.is_mixer:
        return min(max(entries - (entries % 4 == 0), 1), max(whist.SIZES))
    return min(max(math.ceil(math.log2(max(entries, 2))), 3), max(entries - 1 + entries % 2, 1))


def history_of(tournament: Tournament) -> History:
    published = tournament.pairings.filter(slot="").exclude(status=Status.DRAFT)
    return History().add(published.values_list("sides", flat=True))


def _rounds_missed(tournament: Tournament, field: Field) -> Counter[int]:
    missed = Counter(dict.fromkeys(field.active, latest_round(tournament)))
    attended = tournament.pairings.filter(outcome__in=[Pairing.Outcome.PLAYED, Pairing.Outcome.BYE])
    missed.subtract(
        entry for sides in attended.values_list("sides", flat=True) for side in sides for entry in side
    )
    return missed


def _round_robin_field(field: Field, history: History) -> list[int]:
    began = {entry for ends in history.opposed for entry in ends}
    active = set(field.active)
    return [entry for entry in field.statuses if entry in active or entry in began]


def what_is_next(tournament: Tournament, field: Field) -> str | None:
    """ROUND, BRACKET, or None if nothing more can be drawn."""
    if tournament.bracket_seeds or tournament.ended_early:
        return None
    if tournament.is_knockout:
        return BRACKET
    latest = latest_round(tournament)
    if not latest:
        return ROUND
    if len(field.active) < tournament.entries_per_table:
        return None
    if tournament.format == Format.ROUND_ROBIN:
        history = history_of(tournament)
        more = bool(still_to_meet(_round_robin_field(field, history), field.withdrawn, history))
    else:
        more = latest < planned_rounds(tournament, len(field.active))
    return ROUND if more else BRACKET if tournament.cut else None


def expected_rounds(tournament: Tournament, field: Field) -> int:
    """As `planned_rounds`, but a round robin grows with a late entry, and does not shrink with a withdrawal."""
    if tournament.format != Format.ROUND_ROBIN or not (latest := latest_round(tournament)):
        return planned_rounds(tournament, len(field.active))
    history = history_of(tournament)
    entries = _round_robin_field(field, history)
    unmet = still_to_meet(entries, field.withdrawn, history)
    busiest = max(Counter(place for ends in unmet for place in ends).values(), default=0)
    return latest + max(busiest, math.ceil(len(unmet) / max(len(entries) // 2, 1)))


def unsettled(tournament: Tournament) -> Any:
    return tournament.pairings.exclude(status__in=[*Pairing.SETTLED, Status.DRAFT])


def draft(tournament: Tournament, actor: Any) -> Round:
    field, number = Field(tournament), latest_round(tournament) + 1
    kind = what_is_next(tournament, field)
    if unsettled(tournament).exists():
        raise Conflict(_("The round before is not finished."), code="round_unfinished")
    if kind is None:
        raise Conflict(_("There are no more rounds to draw."), code="no_more_rounds")
    if len(field.active) < tournament.entries_per_table:
        message = _("A draw needs at least %(least)d entries who have checked in.")
        raise Conflict(message % {"least": tournament.entries_per_table}, code="too_few_entries")
    drawn = tournament.drawn_rounds.create(number=number, knockout=kind == BRACKET)
    meetings = (
        _first_of_bracket(tournament, field) if drawn.knockout else _meetings(tournament, field, number)
    )
    pairings = [
        Pairing(
            tournament=tournament, round=drawn, status=Status.DRAFT, sides=[list(side) for side in meeting]
        )
        for meeting in meetings
    ]
    for place, pairing in enumerate(pairings, 1):
        pairing.slot = f"W1.{place}" if drawn.knockout else ""
    arrange(tournament, pairings, field)
    Pairing.objects.bulk_create(pairings)
    audit.note(tournament, actor, "drafted", round=number)
    return drawn


def _first_of_bracket(tournament: Tournament, field: Field) -> list[Meeting]:
    seeded = field.active
    if not tournament.is_knockout:
        seeded = [row.entry for row in standings_of(tournament) if row.entry not in field.withdrawn][
            : tournament.cut
        ]
    sides = [() if entry is None else (entry,) for entry in bracket.leaves_for(seeded)]
    return list(zip(sides[::2], sides[1::2], strict=True))


def _points(tournament: Tournament) -> dict[int, float]:
    return {entry: card.points for entry, card in scores_of(tournament).cards.items()}


def _meetings(tournament: Tournament, field: Field, number: int) -> list[Meeting]:
    history, after = history_of(tournament), planned_rounds(tournament, len(field.active)) - number
    if tournament.format == Format.ROUND_ROBIN:
        return draw_round_robin(_round_robin_field(field, history), field.withdrawn, history, number)
    history.missed = _rounds_missed(tournament, field)
    if tournament.is_mixer:
        return draw_mixer(field.active, history, number, after, tournament.seed)
    return draw_swiss(
        field.active, _points(tournament), history, after, random.Random(f"{tournament.seed}/{number}")
    )


def arrange(tournament: Tournament, pairings: list[Pairing], field: Field) -> None:
    """Gives unpublished pairings their line-ups and tables, and a flag for each oddity."""
    history = history_of(tournament)
    points = _points(tournament) if tournament.format == Format.SWISS else {}
    tables = 0
    for pairing in pairings:
        seated = all(pairing.sides) and field.withdrawn.isdisjoint(pairing.entry_ids)
        tables += seated
        pairing.lineup, pairing.table_number = field.lineup(pairing.sides), tables if seated else None
        pairing.flags = [flag for flag in pairing.flags if flag in (Flag.ADJUSTED, Flag.ADDED)]
        pairing.flags += [] if pairing.slot else _oddities(tournament, pairing.sides, history, points)


def _oddities(
    tournament: Tournament, sides: list[list[int]], history: History, points: Mapping[int, float]
) -> list[str]:
    first, second = sides
    if not second:
        return [Flag.SECOND_BYE] if history.byes[first[0]] and tournament.format == Format.SWISS else []
    if tournament.is_mixer:
        return [Flag.REPEAT_PARTNERS] if any(history.partnered[pair(*side)] for side in sides) else []
    found = {
        Flag.REMATCH: history.opposed[pair(first[0], second[0])],
        Flag.UNEVEN_POINTS: points.get(first[0], 0) != points.get(second[0], 0),
    }
    return [flag for flag, is_so in found.items() if is_so]


def publish_round(tournament: Tournament, drawn: Round, actor: Any) -> None:
    field = Field(tournament)
    drawn.published_at = timezone.now()
    drawn.save()
    if drawn.knockout:
        knockout.build(tournament, drawn)
    else:
        if drawn.number == 1 and not tournament.rounds and tournament.format != Format.ROUND_ROBIN:
            tournament.usual_rounds = planned_rounds(tournament, len(field.active))
        drawn.pairings.update(status=Status.READY)
        for pairing in drawn.pairings.filter(table_number=None):
            if pairing.sides[1]:
                outcomes.forfeit(pairing, field.withdrawn.intersection(pairing.entry_ids))
            else:
                outcomes.conclude(pairing, Pairing.Outcome.BYE, 0)
            outcomes.save(pairing)
    tournament.status = Tournament.Status.RUNNING
    minutes = tournament.round_minutes
    tournament.timer_ends_at = drawn.published_at + timedelta(minutes=minutes) if minutes else None
    tournament.timer_paused_seconds = None
    audit.note(tournament, actor, "published", round=drawn.number)


def take_back_after(tournament: Tournament, number: int, actor: Any) -> None:
    """Removes every round after `number`. Any results in them live on in the audit log."""
    for drawn in tournament.drawn_rounds.filter(number__gt=number).reverse():
        for pairing in drawn.pairings.all():
            if pairing.has_begun:
                audit.note_on(pairing, actor, "replay", before=audit.result_text(pairing))
            outcomes.close_table(pairing)
        if drawn.knockout:
            tournament.bracket_seeds = []
        audit.note(tournament, actor, "discarded", round=drawn.number)
        drawn.delete()
        tournament.ended_early = False
    if not latest_round(tournament):
        tournament.usual_rounds = None
        tournament.status, tournament.finished_at = Tournament.Status.REGISTRATION, None


def drop_draft(tournament: Tournament) -> None:
    """For a change that a draft did not reckon with."""
    if tournament.drawn_rounds.filter(published_at=None).exists():
        take_back_after(tournament, latest_round(tournament), None)
