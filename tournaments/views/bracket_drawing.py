"""Arranges a bracket in columns for its page."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.draws.bracket import FINAL, LEAF, RESET, THIRD, WINNER, Slot
from tournaments.models import Pairing
from tournaments.reading import Event, loaded
from tournaments.services import knockout


def _stage(slot: Slot) -> str:
    return slot.name.partition(".")[0]


def _title(stage: str, size: int, double: bool) -> str:
    named = {FINAL: _("Final"), RESET: _("Second final, if needed"), THIRD: _("Third place")}
    if stage in named:
        return named[stage]
    if not double:
        last = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
        return last.get(size, _("Last %(count)d") % {"count": 2 * size})
    return _("Stage %(number)s") % {"number": stage[1:]}


def _box(slot: Slot, pairings: dict[str, Pairing], numbers: dict[str, int]) -> dict[str, Any]:
    pairing, sides = pairings[slot.name], []
    for team, source in enumerate(slot.sources):
        awaited = _("Winner of %(match)d") if source.kind == WINNER else _("Loser of %(match)d")
        undecided = source.kind != LEAF and pairings[source.name].advancing is None
        sides.append(
            {
                "name": pairing.names[team],
                "awaited": awaited % {"match": numbers[source.name]} if undecided else _("Bye"),
                "score": pairing.totals[team] if pairing.totals else "",
                "forfeited": bool(set(pairing.sides[team]) & set(pairing.absent)),
                "won": pairing.advancing == team and not pairing.is_bye,
            }
        )
    return {"pairing": pairing, "number": numbers[slot.name], "sides": sides}


def draw_bracket(event: Event) -> list[dict[str, Any]]:
    tournament = event.tournament
    if not tournament.bracket_seeds:
        return []
    slots, double = knockout.slots_of(tournament), tournament.is_double_elimination
    pairings = {one.slot: one for one in event.named(loaded(tournament.pairings.exclude(slot="")))}
    numbers = {slot.name: number for number, slot in enumerate(sorted(slots, key=lambda slot: slot.round), 1)}
    stages: dict[str, list[dict[str, Any]]] = {}
    for slot in slots:
        if slot.name != RESET or pairings[RESET].status != Pairing.Status.SKIPPED:
            stages.setdefault(_stage(slot), []).append(_box(slot, pairings, numbers))
    titles = {
        "W": _("Winners' bracket") if double else _("Bracket"),
        "L": _("Losers' bracket"),
        "F": _("Final"),
        "T": _("Third place"),
    }
    halves = []
    for letter, title in titles.items():
        names = [stage for stage in stages if stage.startswith(letter)]
        sizes = [len(stages[stage]) for stage in names]
        columns = [
            {
                "title": _title(stage, size, double),
                "boxes": stages[stage],
                "leads": "" if not after else "merge" if after < size else "on",
            }
            for stage, size, after in zip(names, sizes, [*sizes[1:], 0], strict=False)
        ]
        if columns:
            halves.append({"title": title, "columns": columns})
    return halves
