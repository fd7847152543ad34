"""A cut: the leaders of a format's rounds go on to a knockout."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.formats.base import Format, StagePlan
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import Choice, Number, Words
from tournaments.formats.single_elimination import THIRD_PLACE, SingleElimination


def _knockouts() -> list[tuple[str, Words]]:
    return [(key, format.label) for key, format in FORMATS.items() if format.has_bracket]


CUT = Number(
    name="cut",
    label=_("cut"),
    help_text=_("How many go on to a knockout after a Swiss or a round robin."),
    low=2,
    high=limits.ENTRIES,
    for_knockout=True,
    changes_in_play=True,
    refusal=_("Only a Swiss or a round robin can have a cut."),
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
CUT_SETTINGS = (CUT, CUT_FORMAT, THIRD_PLACE)


def with_cut(format: type[Format], options: Mapping[str, Any]) -> list[StagePlan]:
    """A stage of this format, and then the knockout if the director asked for a cut."""
    cut = options[CUT.name]
    if not cut:
        return [StagePlan(format)]
    knockout = FORMATS[options[CUT_FORMAT.name]]
    return [StagePlan(format), StagePlan(knockout, "knockout", phase=2, pick=lambda ranks: ranks[0][:cut])]
