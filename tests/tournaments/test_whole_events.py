"""Fields from 2 to 64, with random results, withdrawals and corrections. `PUSHTABLE_FUZZ=20` plays every one."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from accounts.services.clubs import create_club
from games.models import Match
from tests.fuzz.mutations import EFFORT
from tournaments.models import Pairing, Tournament
from tournaments.services import drawing, entering, entries, events, results, rounds
from tournaments.services.snapshot import Snapshot

CARDS = [[[0, 45]], [[60, 0]]]
FORMATS = ["swiss", "single_elimination", "mixer", "double_elimination", "swiss"]


def run_event(director, run_jobs, format, size, chance, upsets, **settings):
    club = create_club(director, name="Club")
    event = events.create_tournament(
        director, club, name="E", format=format, rules={"deals": [1]}, **settings
    )
    wanted = [("", [f"{side}{n}" for side in "AB"[: event.players_per_entry]]) for n in range(size)]
    entered = [entry.pk for entry in entering.add_entries(director, event, wanted)]
    for _ in range(1000):
        run_jobs()
        event.refresh_from_db()
        if event.status == Tournament.Status.FINISHED:
            return event
        ready = list(event.pairings.filter(status="ready").select_related("tournament__club"))
        if not ready:
            rounds.draw_round(director, event, drawing.latest_round(event) + 1)
        for pairing in ready:
            results.enter_result(director, pairing, chance.choice(CARDS))
        run_jobs()
        if upsets and chance.random() < 0.3:
            entries.set_status(director, event, chance.choice(entered), "withdrawn")
        if upsets and chance.random() < 0.4 and (done := list(event.pairings.filter(outcome="played"))):
            upsets -= 1
            wrong, later = chance.choice(done), chance.choice(["keep", "replay"])
            if chance.random() < 0.3:
                results.enter_forfeit(director, wrong, wrong.entry_ids, wrong.version, later)
            else:
                results.enter_result(director, wrong, CARDS[1 - wrong.winner], wrong.version, later)
    raise AssertionError("It never finished.")


def assert_nobody_sits_twice(event):
    seats = Counter(
        (pairing.round_id, entry) for pairing in event.pairings.all() for entry in pairing.entry_ids
    )
    assert max(seats.values()) == 1


def assert_standings_are_whole(event):
    """Everyone who was drawn has one row, with the matches that they played, and a rank that counts those above."""
    rows = Snapshot(event).standings()
    assert sorted(row.entry for row in rows) == sorted(event.entries.values_list("pk", flat=True))
    best = rows[0].rank
    for better, rank in pairwise(sorted({row.rank for row in rows})):
        assert rank == 1 + max(better, sum(row.rank < rank for row in rows))
    # First place stays empty only if nobody won it, which takes a forfeit or a withdrawal.
    is_upset = event.pairings.filter(outcome="forfeit") or event.entries.filter(status="withdrawn")
    assert best == 1 or (best == 2 and is_upset)
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    played = event.pairings.filter(outcome="played", stage__number=1)
    counted = Counter(entry for pairing in played for entry in pairing.entry_ids)
    assert {row.entry: len(row.card.played) for row in rows} == {
        row.entry: counted[row.entry] for row in rows
    }
    if not event.in_bracket:
        assert [row.card.points for row in rows] == sorted((row.card.points for row in rows), reverse=True)


def fields(*sizes):
    return pytest.mark.parametrize(
        "size", [pytest.param(size, marks=[pytest.mark.large] * (size > 12)) for size in sizes]
    )


@fields(*(range(2, 65) if EFFORT > 1 else [*range(2, 15), 17, 32]))
def test_any_field_finishes_and_nobody_sits_twice(director, run_jobs, size):
    chance = random.Random(size)
    # Small fields, where the corners are, play every format. Larger ones take turns, unless asked to try harder.
    for format in [*FORMATS[:4], "round_robin"] if size < 10 or EFFORT > 1 else [FORMATS[size % 5]]:
        if (format == "mixer" and size < 4) or (format == "round_robin" and size > 16):
            continue
        cut = 4 if format in ("swiss", "round_robin") and chance.random() < 0.5 else None
        shape = {
            "cut": cut,
            "cut_format": chance.choice(["single_elimination", "double_elimination"]),
            "third_place": chance.random() < 0.5,
        }
        event = run_event(
            director, run_jobs, format, size, chance, upsets=2, rounds=3 if size < 24 else 2, **shape
        )
        assert_nobody_sits_twice(event)
        assert not drawing.unsettled(event).exists()
        assert_standings_are_whole(event)


@fields(*(range(2, 65) if EFFORT > 1 else [*range(2, 10), 13, 17]))
def test_a_knockout_takes_the_matches_that_it_should(director, run_jobs, size):
    single = run_event(director, run_jobs, "single_elimination", size, random.Random(size), upsets=0)
    assert single.pairings.filter(status="finished").count() == Match.objects.count() == size - 1
    double = run_event(director, run_jobs, "double_elimination", size, random.Random(size), upsets=0)
    played = list(double.pairings.filter(status=Pairing.Status.FINISHED))
    assert len(played) == 2 * size - 2 + (double.pairings.get(slot="F").winner == 1)
    losses = Counter(pairing.sides[1 - pairing.winner][0] for pairing in played)
    champion, second, *_ = Snapshot(double).standings()
    assert (champion.rank, second.rank) == (1, 2) and losses.pop(champion.entry, 0) < 2
    assert list(losses.values()) == [2] * (size - 1)
