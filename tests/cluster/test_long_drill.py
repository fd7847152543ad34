"""The long drill's own rules. It takes too long for CI, which would otherwise not notice if they broke."""

import itertools
import time
from types import SimpleNamespace

import pytest

from tests.cluster.drill import long
from tests.cluster.drill.random_faults import MIXES, Missed, draw_faults


def first_faults(mode, seed):
    return [fault for fault, _chance in itertools.islice(draw_faults(mode, seed), 500)]


@pytest.mark.parametrize("mode", MIXES)
def test_a_seed_draws_the_same_faults_again(mode):
    assert first_faults(mode, 1) == first_faults(mode, 1) != first_faults(mode, 2)
    assert set(first_faults(mode, 1)) == set(MIXES[mode])
    assert sum(MIXES[mode].values()) == 100


class Work:
    """Each count grows whenever it is read, unless it has stalled."""

    def __init__(self, stalled):
        self.stalled = stalled
        self.counter = itertools.count(step=long.MOVES_AFTER_A_FAULT)
        self.site = SimpleNamespace(mode="embedded", sql=self.sql, python=lambda code: '{"score_match": 2}')

    def count(self, what):
        return 0 if what == self.stalled else next(self.counter)

    def sql(self, query):
        if query == long.ATTEMPTS_REACHED:
            return [("score_match", 2 if self.stalled == "job" else 1)]
        return [(self.count("ladder") if query == long.RATED else 0,)]

    @property
    def moves(self):
        return self.count("moves")

    @property
    def pairs(self):
        return [SimpleNamespace(moves=self.count("pair"))]

    @property
    def seats(self):
        return [SimpleNamespace(table=table, done=True) for table in range(self.count("scoring"))]


def hit(site, chance):
    pass


def miss(site, chance):
    raise Missed


def run_of(*faults, stalled=None):
    run = long.Run(Work(stalled), seed=1, patience=0)
    no_pause = SimpleNamespace(uniform=min)
    run.draws = ((fault, no_pause) for fault in itertools.cycle(faults))
    return run


@pytest.mark.parametrize(
    ("stalled", "complaint"),
    [
        ("moves", "moves after the last fault"),
        ("job", "a job's last attempt"),
        ("pair", "had no moves by pair 0"),
        ("scoring", "had no players' matches scored"),
        ("ladder", "had no ladder matches rated"),
    ],
)
def test_a_stretch_that_did_no_work_fails(stalled, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_of(hit, stalled=stalled).inject(2, deadline=float("inf"))


def test_a_fault_that_hits_nothing_is_not_counted():
    run = run_of(miss, hit)
    assert run.inject(2, deadline=float("inf")) == []
    assert [name for _at, name in run.injected] == ["hit", "hit"]
    assert run.missed == 2


def test_nothing_is_injected_once_time_is_up():
    run = run_of(hit)
    run.inject(2, deadline=time.monotonic())
    assert run.injected == []
