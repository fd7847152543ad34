"""A cut: the leaders of a format's rounds go on to a knockout, and the rest perhaps to a plate."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.formats.base import KNOCKOUT, PLATE, Format, StagePlan
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import Choice, Number, Switch, Words
from tournaments.formats.single_elimination import THIRD_PLACE, SingleElimination


def _knockouts() -> list[tuple[str, Words]]:
    return [(key, format.label) for key, format in FORMATS.items() if format.has_bracket]


CUT = Number(
    name="cut",
    label=_("cut"),
    help_text=_("How many go on to a knockout. With groups, it is how many in all."),
    low=2,
    high=limits.ENTRIES,
    for_knockout=True,
    changes_in_play=True,
    refusal=_("Only a Swiss, a round robin or a league can have a cut."),
)
CUT_FORMAT = Choice(
    name="cut_format",
    label=_("knockout after the cut"),
    choices=_knockouts,
    default=SingleElimination.key,
    for_knockout=True,
    changes_in_play=True,
    always_kept=True,
)
PLATE_FOR_THE_REST = Switch(
    name="plate",
    label=_("plate"),
    help_text=_("Those who miss the cut play a knockout of their own."),
    for_knockout=True,
    changes_in_play=True,
    refusal=_("A plate is for those who miss a cut, so it needs one."),
)
CUT_SETTINGS = (CUT, CUT_FORMAT, THIRD_PLACE, PLATE_FOR_THE_REST)


def after_cut(options: Mapping[str, Any], groups: int = 1) -> list[StagePlan]:
    """The knockout, if the director asked for a cut, and the plate beside it. Each group gives as many."""
    if not options[CUT.name]:
        return []
    each = options[CUT.name] // groups
    knockout = FORMATS[options[CUT_FORMAT.name]]
    plans = [StagePlan(knockout, KNOCKOUT, phase=2, pick=lambda ranks: _by_place(ranks, slice(each)))]
    if options[PLATE_FOR_THE_REST.name]:
        plans.append(
            StagePlan(knockout, PLATE, phase=2, pick=lambda ranks: _by_place(ranks, slice(each, None)))
        )
    return plans


def _by_place(ranks: Sequence[Sequence[int]], places: slice) -> list[int]:
    """Those in these places: the best of every group, then the next of every group, and so on."""
    rows = zip_longest(*(ranking[places] for ranking in ranks))
    return [entry for row in rows for entry in row if entry is not None]


class WithCut(Format):
    """A format whose leaders may go on to a knockout."""

    @classmethod
    def stages(cls, options: Mapping[str, Any]) -> list[StagePlan]:
        return [StagePlan(cls), *after_cut(options)]

    @classmethod
    def contradiction(cls, options: Mapping[str, Any]) -> str:
        if options[PLATE_FOR_THE_REST.name] and not options[CUT.name]:
            return str(PLATE_FOR_THE_REST.refusal)
        return ""
