"""What every format is. The defaults suit one that is drawn a round at a time and ranked by points."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _

from tournaments.draws.history import History, Meeting, pair
from tournaments.draws.wishes import NO_WISHES, Wishes
from tournaments.formats.settings import ROUNDS, Setting, Words
from tournaments.formats.state import Fixture, Flag, MatchOutcome, Sides, StageState
from tournaments.ranking.scores import WIN, Result, Scores
from tournaments.ranking.table import Row, above, across_groups, rank, with_last, without_first

MAIN = "main"
KNOCKOUT = "knockout"
PLATE = "plate"


@dataclass(frozen=True)
class StagePlan:
    """One stage that an event is to have. The stages of one phase run side by side, and share their rounds.

    Of those, the one that is listed first gives the top places.
    """

    format: type["Format"]
    name: str = MAIN
    phase: int = 1
    group: int | None = None
    # Chooses its field, top seed first. It is given the ranking of each stage of the phase before, or in
    # phase 1 what `Format.seed_lists` gives. Without it, the field is whoever has checked in at each draw.
    pick: Callable[[Sequence[Sequence[int]]], Sequence[int]] | None = None


class Format:
    """The rules of a stage. The class describes the format, and an instance answers for one stage as it stands."""

    # So that a template reads the class's attributes, and does not make an instance.
    do_not_call_in_templates = True

    key: ClassVar[str]
    label: ClassVar[Words]
    description: ClassVar[Words]
    settings: ClassVar[tuple[Setting, ...]] = ()
    players_per_entry: ClassVar[int] = 2
    # What a new event of this format starts from, in place of the usual values of its own fields.
    presets: ClassVar[Mapping[str, Any]] = {}

    bye_points: ClassVar[float] = WIN
    # Used unless the director chooses others. With none, the format takes no tie-breaks at all.
    usual_tiebreaks: ClassVar[tuple[str, ...]] = ("head_to_head", "average_margin")
    # Who meets whom is settled beforehand, so a forfeit counts like any result, and a missed round as nothing.
    scheduled: ClassVar[bool] = False
    # A forfeit stands for a meeting that was owed, so its winner is not free to play someone else.
    owes_meetings: ClassVar[bool] = False
    # Each draw rests on the results before it, so correcting one may upset later rounds.
    draws_from_results: ClassVar[bool] = False
    # After its first draw, matches are called one by one by `follow`, and not a round at a time.
    follows_results: ClassVar[bool] = False
    has_bracket: ClassVar[bool] = False
    # Players may join by themselves once it has begun. Otherwise a director admits them.
    welcomes_latecomers: ClassVar[bool] = False
    # Its matches are all open at once, and each is played when its players choose. It has no rounds to speak of.
    any_order: ClassVar[bool] = False
    # Online, people come and go as they like, alone or in pairs, and wait in `state.queue`. It has no rounds either.
    drop_in: ClassVar[bool] = False

    # What the pages say.
    bye_label: ClassVar[Words] = _("Bye")
    bye_wording: ClassVar[Words] = _("Round %(round)d: bye")
    ranking_note: ClassVar[Words] = _("A win is a point, and a draw half.")
    unplayed_note: ClassVar[Words] = _("A bye or a win by forfeit scores a point.")
    late_entry_note: ClassVar[Words] = _(
        "Entered %(entry)s, for the next draw. To seat them now, add a table at the desk."
    )

    def __init__(self, state: StageState) -> None:
        self.state = state

    # The event as a whole.

    @classmethod
    def stages(cls, options: Mapping[str, Any]) -> list[StagePlan]:
        """The stages of an event of this format, in order."""
        return [StagePlan(cls)]

    @classmethod
    def seed_lists(
        cls, seeded: Sequence[int], options: Mapping[str, Any], wishes: Wishes
    ) -> Sequence[Sequence[int]]:
        """What the stages of phase 1 pick their fields from."""
        return [seeded]

    @classmethod
    def contradiction(cls, options: Mapping[str, Any]) -> str:
        """Why these settings do not go together, if they do not."""
        return ""

    @classmethod
    def objection(cls, options: Mapping[str, Any], size: int) -> str:
        """Why the event cannot be played by this many entries, if it cannot."""
        return ""

    @classmethod
    def takes(cls, setting: Setting) -> bool:
        """Whether the setting means anything to this format."""
        return setting in cls.settings

    @classmethod
    def tiebreaks(cls, chosen: Sequence[str]) -> list[str]:
        """The tie-breaks that apply, given the director's choice."""
        return list(chosen or cls.usual_tiebreaks) if cls.usual_tiebreaks else []

    @classmethod
    def standings(cls, stages: Sequence["Format"]) -> list[Row]:
        """The event's standings, from its first phase and any others that have begun. The lowest stage comes first."""
        state = stages[-1].state
        groups = {
            stage.state.group: with_last(stage.rank([]), state.disqualified)
            for stage in stages
            if stage.state.group
        }
        rows = across_groups(groups)
        for stage in stages:
            if not stage.state.group:
                rows = stage.rank(rows)
        rows = with_last(rows, state.disqualified)
        leaders = [row for row in rows if row.rank == 1]
        return without_first(rows) if stages[-1].leaves_title_vacant(leaders) else rows

    # Drawing.

    def draw(self) -> list[Meeting]:
        """The next round, best table first."""
        raise NotImplementedError

    def draw_among(self, waiting: Sequence[int]) -> list[Meeting]:
        """Tables for those with nobody to play in the latest round, chosen as its draw would have chosen."""
        latest = max(fixture.round for fixture in self.state.fixtures)
        before = replace(
            self.state,
            active=waiting,
            fixtures=[fixture for fixture in self.state.fixtures if fixture.round < latest],
            # As if it were the last round: there is no planning ahead for a part of the field.
            options={**self.state.options, ROUNDS.name: self.rounds_drawn},
        )
        return [meeting for meeting in type(self)(before).draw() if all(meeting)]

    def moved_by_wishes(self) -> set[int]:
        """Those who would be with someone they should not meet, if the next draw took no notice of that."""
        wishes = self.state.wishes
        if self.owes_meetings or not wishes.any_clash(self.state.active):
            return set()
        unheeding = type(self)(replace(self.state, wishes=NO_WISHES))
        tables = [(*first, *second) for first, second in unheeding.draw()]
        return {entry for table in tables if wishes.any_clash(table) for entry in table}

    def slot_of(self, place: int) -> str:
        """The slot of a draw's `place`th meeting, from 1. A match that has a slot must have a winner."""
        return ""

    def oddities(self, sides: Sides) -> list[Flag]:
        """What a director should be told about a meeting in the next round."""
        if all(sides) and self.history.opposed[pair(sides[0][0], sides[1][0])]:
            return [Flag.REMATCH]
        return []

    def follow(self) -> list[Fixture]:
        """With `follows_results`: the fixtures to add, or to put in place of those with the same id."""
        return []

    def admit(self, entries: Sequence[int]) -> list[Fixture] | None:
        """The fixtures that seat latecomers to a picked field, or None if it has no room for them all."""
        return None

    def slots_after(self, slot: str) -> set[str]:
        """The slots whose sides depend on who wins this one."""
        return set()

    @classmethod
    def match_title(cls, slot: str, size: int) -> str:
        """What the match in a slot is called, in a stage that began with `size` entries."""
        return ""

    # Ending.

    def usual_rounds(self) -> int | None:
        """Its length if the director sets none. It is asked once, for the field of the first round."""
        return None

    def planned_rounds(self) -> int:
        """How many rounds it should come to, as things stand."""
        chosen = self.state.options.get("rounds")
        return chosen or self.state.usual_rounds or self.usual_rounds() or 1

    def has_more_rounds(self) -> bool:
        """Whether another round is to be drawn once those so far are over."""
        return self.rounds_drawn < self.planned_rounds()

    def lasts_until(self) -> datetime | None:
        """With `follows_results`, for one that ends by the clock: when it may end, even with no match in play."""
        return None

    def wakes_at(self) -> datetime | None:
        """When `follow` may have more to say before `lasts_until`, though nothing has happened."""
        return None

    # Ranking.

    def rank(self, earlier: list[Row]) -> list[Row]:
        """The standings after this stage. `earlier` are those before it, and empty for the first."""
        return above(rank(self.scores, self.tiebreaks(self.state.tiebreaks)), earlier)

    def leaves_title_vacant(self, leaders: Sequence[Row]) -> bool:
        """Whether nobody is first, though these top the standings. It is asked of the event's top stage."""
        if not self.state.is_over:
            return False
        disqualified = set(self.state.disqualified)
        earned = any(game.points and game.opponents for row in leaders for game in row.card.games)
        inherited = any(disqualified & set(game.opponents) for row in leaders for game in row.card.played)
        return not (earned or inherited) or all(row.entry in disqualified for row in leaders)

    # What the fixtures so far add up to.

    @cached_property
    def rounds_drawn(self) -> int:
        """How many of its rounds have been published."""
        return len({fixture.round for fixture in self.state.fixtures})

    @cached_property
    def history(self) -> History:
        """Who has met or partnered whom, and who has had a bye or missed a round."""
        missed = Counter(dict.fromkeys(self.state.active, self.rounds_drawn))
        walkovers = Counter[int]()
        for fixture in self.state.fixtures:
            if fixture.outcome in (MatchOutcome.PLAYED, MatchOutcome.BYE):
                missed.subtract(fixture.entries)
            elif fixture.outcome == MatchOutcome.FORFEIT and fixture.winner is not None:
                walkovers.update(fixture.sides[fixture.winner])
        return History(missed=missed, walkovers=walkovers).add(
            fixture.sides for fixture in self.state.fixtures
        )

    @cached_property
    def scores(self) -> Scores:
        """Each entry's results and points."""
        fixtures = self.state.fixtures
        results = [
            Result(
                fixture.round, fixture.sides, fixture.winner, fixture.totals, fixture.absent, fixture.series
            )
            for fixture in fixtures
            if fixture.outcome
        ]
        last = max((fixture.round for fixture in fixtures), default=0)
        unfinished = min((fixture.round for fixture in fixtures if not fixture.outcome), default=last + 1)
        return Scores(self.state.ranked, results, unfinished - 1, self.bye_points, self.scheduled)
