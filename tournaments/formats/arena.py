"""An arena: for a set time, whoever is free gets a new table. People come alone or in pairs, and go when they like."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import product
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.draws.history import Meeting, Side, pair
from tournaments.draws.matching import cheapest_pairs
from tournaments.formats.base import Format
from tournaments.formats.settings import Number
from tournaments.formats.state import Fixture, Flag, Sides
from tournaments.ranking.scores import FORFEIT_LOSS, Game, Result, Scores
from tournaments.ranking.table import Row, above, rank

MINUTES = Number(
    name="minutes",
    label=_("minutes"),
    help_text=_("How long new tables open for. Matches under way at the end are finished, and count."),
    default=60,
    low=1,
    high=limits.DROP_IN_MINUTES,
    changes_in_play=True,
)

# How long anyone waits for other people before bots fill in, or for new opponents before a rematch.
PATIENCE = timedelta(seconds=15)
# Bots end a match in a moment, so they pause between two.
BOTS_REST = timedelta(seconds=5)
# A wait that ran out this lately may have done so since the last look.
JUST_NOW = timedelta(seconds=2)
SEATS = 4
# What a meeting costs, against 1 for each half point between the two.
AT_ONCE_AGAIN = 10_000
KEPT_APART = 1_000
EACH_TIME_BEFORE = 4
NEIGHBOURS = 12

Item = TypeVar("Item")


class Arena(Format):
    """All its matches belong to one round, and are called as tables can be made."""

    key = "arena"
    label = _("Arena")
    description = _(
        "Online, for a set time. People drop in alone or in pairs, and get a new table as soon as theirs ends. "
        "Matches of one or two deals suit it best."
    )
    settings = (MINUTES,)
    presets = {
        "venue": "online",
        "registration_open": True,
        "auto_start": True,
        "turn_seconds": 60,
        "no_show_minutes": 1,
    }
    drop_in = True
    welcomes_latecomers = True
    follows_results = True
    scheduled = True
    bye_points = 0
    usual_tiebreaks = ("average_margin", "average_points")

    bye_wording = _("Round %(round)d: their partner did not come")
    ranking_note = _("A win is a point, and a draw half. A match that you left scores nothing.")
    unplayed_note = _(
        "A win by forfeit scores a point. Bots rank below people, and those that fill in not at all."
    )
    late_entry_note = _("%(entry)s is in, and gets the next table.")

    def draw(self) -> list[Meeting]:
        """Nothing is drawn beforehand, so it can open with nobody there."""
        return []

    def oddities(self, sides: Sides) -> list[Flag]:
        """Meeting again is usual here."""
        return []

    def has_more_rounds(self) -> bool:
        return False

    def lasts_until(self) -> datetime:
        started_at = self.state.started_at or self.state.now
        return started_at + timedelta(minutes=self.state.options[MINUTES.name])

    def wakes_at(self) -> datetime | None:
        ends = [self._free_since(entry) + wait for entry in self._free for wait in (BOTS_REST, PATIENCE)]
        return min((end for end in ends if end > self.state.now - JUST_NOW), default=None)

    def follow(self) -> list[Fixture]:
        """Full tables first, for those who have waited longest. Bots complete one more for the rest."""
        if self.state.now >= self.lasts_until():
            return []
        ready = sorted(filter(self._has_rested, self._free), key=self._free_since)
        seated, spare = self._whole_tables(ready)
        meetings = [meeting for meeting in self._meetings(seated) if not self._is_worth_waiting(meeting)]
        if self._needs_fillers(spare):
            meetings.append(self._with_fillers(spare))
        if len(self.state.fixtures) >= limits.DROP_IN_BOT_MATCHES:
            meetings = [(one, other) for one, other in meetings if self._has_people([*one, *other])]
        return [Fixture(1, meeting).call(self.state.withdrawn) for meeting in meetings]

    def rank(self, earlier: list[Row]) -> list[Row]:
        queue = self.state.queue
        rows = rank(self.scores, self.tiebreaks(self.state.tiebreaks))
        rows = [row for row in rows if row.entry not in queue.fillers]
        return above([row for row in rows if row.entry not in queue.bots], rows)

    @cached_property
    def scores(self) -> Scores:
        """An entry's "rounds" are its own matches, in order. What a stand-in won for it is a forfeit."""
        results = [
            Result(fixture.id or 0, fixture.sides, fixture.winner, fixture.totals, fixture.absent)
            for fixture in self.state.fixtures
            if fixture.outcome
        ]
        scores = Scores(self.state.ranked, results, 0, self.bye_points, self.scheduled)
        for entry, card in scores.cards.items():
            card.games = [self._counted(entry, game, number) for number, game in enumerate(card.games, 1)]
        return scores

    def _counted(self, entry: int, game: Game, number: int) -> Game:
        if game.points and (game.round, entry) in self.state.queue.left:
            return Game(number, FORFEIT_LOSS, 0, game.opponents)
        return game._replace(round=number)

    # Who is waiting.

    @cached_property
    def _busy(self) -> set[int]:
        under_way = [fixture for fixture in self.state.fixtures if not fixture.outcome]
        return {entry for fixture in under_way for entry in fixture.entries}.union(self.state.queue.seated)

    @cached_property
    def _free(self) -> list[int]:
        return [entry for entry in self.state.active if entry not in self._busy]

    @cached_property
    def _last(self) -> dict[int, Fixture]:
        return {entry: fixture for fixture in self.state.fixtures for entry in fixture.entries}

    def _free_since(self, entry: int) -> datetime:
        """Those who were there at the start have waited long enough."""
        queue = self.state.queue
        moments = [queue.joined_at.get(entry), queue.finished_at.get(entry)]
        return max(filter(None, moments), default=(self.state.started_at or self.state.now) - PATIENCE)

    def _has_waited(self, entries: Sequence[int], wait: timedelta = PATIENCE) -> bool:
        return any(self.state.now >= self._free_since(entry) + wait for entry in entries)

    def _has_rested(self, entry: int) -> bool:
        is_fresh = entry not in self.state.queue.finished_at
        return self._has_people([entry]) or is_fresh or self._has_waited([entry], BOTS_REST)

    def _has_people(self, entries: Sequence[int]) -> bool:
        return any(entry not in self.state.queue.bots for entry in entries)

    def _is_worth_waiting(self, meeting: Meeting) -> bool:
        """The same four again, while another table may be about to end."""
        entries = [*meeting[0], *meeting[1]]
        last = self._last.get(entries[0])
        is_rematch = last is not None and set(last.entries) == set(entries)
        return is_rematch and bool(self._busy) and not self._has_waited(entries)

    def _needs_fillers(self, spare: Sequence[int]) -> bool:
        """With nobody else playing, someone whose match has ended has nobody to wait for."""
        if not self._has_people(spare):
            return False
        finished_at = self.state.queue.finished_at
        have_played = all(finished_at.get(entry) == self._free_since(entry) for entry in spare)
        return self._has_waited(spare) or (have_played and not self._busy and len(spare) == len(self._free))

    # Who meets whom.

    def _whole_tables(self, ready: list[int]) -> tuple[list[int], list[int]]:
        """Those who fill tables, and the latest comers, who hold the one to three seats left over."""
        alone, pairs = self._by_size(ready)
        spare = [alone.pop()] if len(alone) % 2 else []
        if (len(alone) // 2 + len(pairs)) % 2:
            last_sides = [side for side in (pairs[-1:], alone[-2:]) if side]
            spare += max(last_sides, key=lambda side: ready.index(side[0]))
        return [entry for entry in ready if entry not in spare], spare

    def _by_size(self, entries: Sequence[int]) -> tuple[list[int], list[int]]:
        alone = self.state.queue.alone
        return [one for one in entries if one in alone], [one for one in entries if one not in alone]

    def _meetings(self, entries: Sequence[int]) -> list[Meeting]:
        alone, pairs = self._by_size(sorted(entries, key=self._points, reverse=True))
        sides: list[Side] = [*_paired_off(alone, self._cost_as_partners), *((entry,) for entry in pairs)]
        sides.sort(key=self._side_points, reverse=True)
        return _paired_off(sides, self._cost_as_opponents)

    def _with_fillers(self, spare: Sequence[int]) -> Meeting:
        """People play against each other where they can, each with a bot."""
        alone, pairs = self._by_size(spare)
        fillers = self.state.queue.fillers
        if pairs:
            first, second = [*alone, *fillers][:2]
            return (pairs[0],), (first, second)
        seats = [*alone, *fillers][:SEATS]
        return tuple(seats[::2]), tuple(seats[1::2])

    def _points(self, entry: int) -> float:
        return self.scores.cards[entry].points

    def _side_points(self, side: Side) -> float:
        return sum(map(self._points, side)) / len(side)

    def _cost_as_partners(self, one: int, other: int) -> int:
        last = self._last.get(one)
        again = last is not None and any(one in side and other in side for side in last.sides)
        return self._cost(one, other, again, self.history.partnered[pair(one, other)])

    def _cost_as_opponents(self, first: Side, second: Side) -> int:
        costs = []
        for one, other in product(first, second):
            again = one in self._last and other in self._last[one].entries
            costs.append(self._cost(one, other, again, self.history.opposed[pair(one, other)]))
        return sum(costs) // len(costs)

    def _cost(self, one: int, other: int, again: bool, times: int) -> int:
        gap = round(2 * abs(self._points(one) - self._points(other)))
        clash = self.state.wishes.clash(one, other)
        return AT_ONCE_AGAIN * again + KEPT_APART * clash + EACH_TIME_BEFORE * times + gap


def _paired_off(items: Sequence[Item], cost: Callable[[Item, Item], int]) -> list[tuple[Item, Item]]:
    found = cheapest_pairs(
        len(items), lambda a, b: cost(items[a], items[b]), lambda a: range(a - NEIGHBOURS, a + NEIGHBOURS)
    )
    return [(items[a], items[b]) for a, b in found]
