"""What a format is told about a stage, as plain values. Entries are their ids."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.draws.wishes import NO_WISHES, Wishes
from tournaments.ranking.series import SeriesScore

Sides = Sequence[Sequence[int]]

# In `advancing`, after a double forfeit.
NEITHER = 2


class MatchStatus(models.TextChoices):
    """How far a match has got."""

    DRAFT = "draft", _("Draft")
    WAITING = "waiting", _("Waiting for earlier matches")
    READY = "ready", _("Ready")
    PLAYING = "playing", _("Playing")
    REPORTED = "reported", _("Awaiting confirmation")
    DISPUTED = "disputed", _("Disputed")
    SCORING = "scoring", _("Being scored")
    FINISHED = "finished", _("Finished")
    BYE = "bye", _("Bye")
    SKIPPED = "skipped", _("Not played")


class MatchOutcome(models.TextChoices):
    """How a match was decided."""

    PLAYED = "played", _("Played")
    FORFEIT = "forfeit", _("Forfeit")
    DOUBLE_FORFEIT = "double_forfeit", _("Double forfeit")
    BYE = "bye", _("Bye")


class Flag(models.TextChoices):
    """What is odd about a pairing."""

    REMATCH = "rematch", _("These sides have met before.")
    SECOND_BYE = "second_bye", _("This is not their first bye.")
    BYE_AFTER_FORFEIT = (
        "bye_after_forfeit",
        _("They have won by forfeit, but nobody else could have the bye."),
    )
    KEPT_APART = "kept_apart", _("The draw was changed here, to keep entries apart or at their fixed tables.")
    NOT_APART = "not_apart", _("These were to be kept apart, but have to meet.")
    TABLE_MOVED = "table_moved", _("Someone here cannot have their fixed table for this match.")
    REPEAT_PARTNERS = "repeat_partners", _("Two of these players have been partners before.")
    UNEVEN_POINTS = "uneven_points", _("The sides have different points.")
    ADJUSTED = "adjusted", _("A director changed this pairing.")
    ADDED = "added", _("This table was added after the draw.")
    KEPT = "kept", _("The result was corrected, and the bracket was kept as it stood.")


@dataclass
class Fixture:
    """A published match or bye. Its fields mean what a `Pairing`'s do, and `id` is None for a new one."""

    round: int
    sides: Sides
    slot: str = ""
    status: str = MatchStatus.WAITING
    outcome: str = ""
    winner: int | None = None
    totals: Sequence[int] | None = None
    absent: Sequence[int] = ()
    advancing: int | None = None
    id: int | None = None
    series: SeriesScore | None = None

    @property
    def entries(self) -> list[int]:
        """Those on either side."""
        return [*self.sides[0], *self.sides[1]]

    def call(self, withdrawn: Collection[int]) -> "Fixture":
        """Makes it ready to play, or decides it at once if a side is empty or has withdrawn."""
        gone = sorted(entry for entry in self.entries if entry in withdrawn)
        # In a bracket, a bye would carry an entry that has left towards the title.
        if not any(self.sides) or (self.slot and gone and not all(self.sides)):
            self.status = MatchStatus.SKIPPED
        elif not all(self.sides):
            self.status = MatchStatus.BYE
            self.outcome = MatchOutcome.BYE
            self.winner = 0 if self.sides[0] else 1
        elif gone:
            self.status = MatchStatus.FINISHED
            self.absent = gone
            self.winner = winner_without(self.sides, gone)
            self.outcome = forfeit_outcome(self.winner)
        else:
            self.status = MatchStatus.READY
        if self.slot and self.status != MatchStatus.READY:
            self.advancing = NEITHER if self.winner is None else self.winner
        return self


def winner_without(sides: Sides, absent: Collection[int]) -> int | None:
    """The side that wins when these entries forfeit, or None if both sides are short."""
    present = [team for team, side in enumerate(sides) if set(side).isdisjoint(absent)]
    return present[0] if len(present) == 1 else None


def forfeit_outcome(winner: int | None) -> MatchOutcome:
    """A forfeit that nobody wins is a double one."""
    return MatchOutcome.DOUBLE_FORFEIT if winner is None else MatchOutcome.FORFEIT


@dataclass(frozen=True)
class Queue:
    """What a format that people drop in to must know of its entries."""

    # The entries of one player, those of bots alone, and the site's bots that complete a table.
    alone: Collection[int] = ()
    bots: Collection[int] = ()
    fillers: Sequence[int] = ()
    # When each last joined, if that was after the start, and when its last match ended.
    joined_at: Mapping[int, datetime] = dataclasses.field(default_factory=dict)
    finished_at: Mapping[int, datetime] = dataclasses.field(default_factory=dict)
    # A fixture's id and an entry, for each match that one of its people left to a stand-in.
    left: Collection[tuple[int, int]] = ()
    # Those with someone at an open table, which may be another entry's if they are its substitute.
    seated: Collection[int] = ()


@dataclass
class StageState:
    """One stage as it stands."""

    # Its field, top seed first, with any who have withdrawn or not checked in.
    field: Sequence[int]
    # Those of the field who may be drawn, in the same order.
    active: Sequence[int]
    # With the disqualified, who are drawn no more either.
    withdrawn: Collection[int]
    # Those of the field who are ranked even with no result, in the event's seeding order.
    ranked: Sequence[int]
    fixtures: Sequence[Fixture]
    # The event's settings, by name.
    options: Mapping[str, Any]
    tiebreaks: Sequence[str]
    seed: int
    now: datetime
    # These three are fixed when its first round is published.
    started_at: datetime | None = None
    size: int = 0
    usual_rounds: int | None = None
    # Its own number, if it is one of several groups.
    group: int | None = None
    # The group that each entry came through, if it follows groups.
    came_through: Mapping[int, int] = dataclasses.field(default_factory=dict)
    wishes: Wishes = NO_WISHES
    queue: Queue = dataclasses.field(default_factory=Queue)
    disqualified: Collection[int] = ()
    # The event has finished, or was ended early.
    is_over: bool = False
