"""How a format declares a setting. The form, the API and the audit log are built from these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from tournaments import limits

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Words
else:
    Words = str

__all__ = ["ROUNDS", "Choice", "Number", "Setting", "Switch", "Words"]


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One thing that a director may choose. Its value is kept in `Tournament.options`, under `name`."""

    name: str
    label: Words
    help_text: Words = ""
    default: int | str | None = None
    # Shown in the form's folded "Knockout" section, and not beside the format.
    for_knockout: bool = False
    # Most settings are fixed by round 1. One that is not may change until a bracket is drawn.
    changes_in_play: bool = False
    # Given for a format that does not take it, a value is dropped, unless it is kept or refused in these words.
    always_kept: bool = False
    refusal: Words = ""


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    """A whole number. With no default, it may be left empty."""

    low: int
    high: int


@dataclass(frozen=True, kw_only=True)
class Switch(Setting):
    """Yes or no."""

    default: bool = False


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    """One of a list. `choices` gives each value and its label."""

    choices: Callable[[], list[tuple[str, Words]]]


ROUNDS = Number(
    name="rounds",
    label=_("rounds"),
    help_text=_("For a Swiss or a mixer. Left empty, it follows from the number of entries."),
    low=1,
    high=limits.ROUNDS,
    changes_in_play=True,
)
