"""Arranges a bracket in columns for its page."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.draws.bracket import LEAF, WINNER, Slot
from tournaments.formats.knockout import Knockout
from tournaments.models import Pairing, Stage
from tournaments.reading import Event, loaded


def _box(slot: Slot, pairings: dict[str, Pairing], numbers: dict[str, int]) -> dict[str, Any]:
    pairing = pairings[slot.name]
    sides = []
    for team, source in enumerate(slot.sources):
        awaited = _("Winner of %(match)d") if source.kind == WINNER else _("Loser of %(match)d")
        undecided = source.kind != LEAF and pairings[source.name].advancing is None
        sides.append(
            {
                "name": pairing.names[team],
                "awaited": awaited % {"match": numbers[source.name]} if undecided else _("Bye"),
                "score": pairing.score[team] if pairing.score else "",
                "forfeited": bool(set(pairing.sides[team]) & set(pairing.absent)),
                "won": pairing.advancing == team and not pairing.is_bye,
            }
        )
    return {"pairing": pairing, "number": numbers[slot.name], "sides": sides}


def draw_bracket(event: Event) -> list[dict[str, Any]]:
    """The parts of an event's brackets, each with a title and columns of matches."""
    return [half for stage in event.brackets for half in _halves(event, stage)]


def _titled(stage: Stage, title: str) -> str:
    """A plate's parts say that they are the plate's."""
    return " · ".join(filter(None, [stage.title, title])) or _("Bracket")


def _halves(event: Event, stage: Stage) -> list[dict[str, Any]]:
    knockout = event.snapshot.format_of(stage)
    assert isinstance(knockout, Knockout)
    pairings = {one.slot: one for one in event.named(loaded(stage.pairings.all()))}
    in_order = sorted(knockout.slots, key=lambda slot: slot.round)
    numbers = {slot.name: number for number, slot in enumerate(in_order, 1)}
    boxes: dict[str, list[dict[str, Any]]] = {}
    for slot in knockout.slots:
        if knockout.is_needed(slot, knockout.by_slot):
            boxes.setdefault(slot.name.partition(".")[0], []).append(_box(slot, pairings, numbers))
    halves = []
    for letter, title in knockout.half_titles().items():
        names = [name for name in boxes if name.startswith(letter)]
        sizes = [len(boxes[name]) for name in names]
        columns = [
            {
                "title": knockout.column_title(name, size),
                "boxes": boxes[name],
                "leads": "" if not after else "merge" if after < size else "on",
            }
            for name, size, after in zip(names, sizes, [*sizes[1:], 0], strict=False)
        ]
        if columns:
            halves.append({"title": _titled(stage, title), "columns": columns})
    return halves
