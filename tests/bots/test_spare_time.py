"""A bot that has had its share plays on while its worker is idle."""

import pytest

from bots.ladder import matchmaker, opponents
from bots.ladder.opponents import Contender, next_series
from bots.models import LadderSeason, Series, Version
from bots.runner import referee
from bots.runner.players import ForgetfulBuiltIn
from core.jobs import threads
from core.jobs.kinds import KINDS, MATCHES, kinds_in_slot
from core.models import Job
from tests.support.ladder_rows import add_results, add_version

GREEDY = Contender(1, None, 1500, 0, 5000, 0.01)


def plans(*uploads):
    return [next_series([GREEDY, *uploads], [], {}, lambda bot: {}, spare) for spare in (False, True)]


def upload(number=2, rating=1500, margin=30, matches=400, cost=0.02, **more):
    return Contender(number, 7, rating, margin, matches, cost, **{"landmark_matches": matches, **more})


def test_a_slow_bot_plays_on_in_spare_time_and_then_rests():
    needed, spare = plans(upload(margin=93, matches=86, cost=21))
    assert needed is None and (spare.bot, spare.matches, spare.spare) == (2, 1, True)
    assert plans(upload(margin=35, cost=21)) == [None, None]
    assert plans(upload(margin=93, matches=600, cost=21)) == [None, None]
    assert plans(upload(margin=50, matches=300, cost=150)) == [None, None]


def test_only_the_best_of_many_tries_is_tested_again():
    assert plans(upload(2, 1490, tries=12), upload(3, 1530, tries=12))[1].bot == 3
    assert plans(upload(2, 1490, tries=99), upload(3, 1530, matches=5000, tries=99)) == [None, None]


def test_deleting_a_bot_does_not_take_back_a_try(make_user, api):
    ann = make_user("ann")
    for name in ("one", "two"):
        add_results(version := add_version(ann, name), wins=1)
    api(ann).delete(f"/api/v1/bots/{version.bot_id}/")
    assert [bot.tries for bot in matchmaker._contenders(LadderSeason.current()) if bot.owner] == [2]


@pytest.fixture
def slow(make_user, settings, monkeypatch):
    """It has thought for its half hour, and its spare series is queued."""
    settings.LADDER = True
    monkeypatch.setattr(opponents, "LANDMARK_MATCHES", 0)
    version = add_version(make_user("ann"))
    add_results(version, wins=1, losses=1)
    Version.objects.filter(pk=version.pk).update(cost=900)
    matchmaker.matchmake()
    matchmaker.matchmake()
    return version


def test_a_spare_series_takes_no_slot_and_holds_up_no_new_upload(slow, make_user):
    spare = Series.objects.get(status="queued")
    assert (spare.first, spare.spare) == (slow, True)
    assert KINDS[Job.objects.get(payload={"series": spare.pk}).kind] not in kinds_in_slot(MATCHES)
    new = add_version(make_user("bob"), "new")
    matchmaker.matchmake()
    assert Series.objects.get(status="queued", spare=False).first == new


def test_a_spare_match_stands_still_while_the_slot_is_busy_and_is_not_lost(
    slow, run_jobs, settings, monkeypatch
):
    def moving(player, view, events):
        assert not threads.slot_is_busy()
        moves.append(view)
        if len(moves) == 20:
            threads._note_busy()
        return act(player, view, events)

    def standing_by(seconds):
        held_at.append(len(moves))
        if len(held_at) == 3:
            threads._note_free()

    moves, held_at, act = [], [], ForgetfulBuiltIn.act
    settings.LADDER = False
    greedy = Version.objects.get(bot__name="greedy")
    Series.objects.filter(spare=True).update(first=Version.objects.get(bot__name="random"), second=greedy)
    monkeypatch.setattr(ForgetfulBuiltIn, "act", moving)
    monkeypatch.setattr(referee.time, "sleep", standing_by)
    run_jobs()
    assert held_at == [20, 20, 20]
    assert Series.objects.get(spare=True).matches.get().season == LadderSeason.current()
