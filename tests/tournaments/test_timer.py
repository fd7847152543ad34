"""The round timer."""

from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that moves it on."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def move_on(seconds):
        now[0] += timedelta(seconds=seconds)

    return move_on


def timer(night, action, status=None, **minutes):
    return night.do("post", "timer/", {"action": action, **minutes}, status).get("timer_seconds_left")


def left(night):
    return night.do("get", "")["timer_seconds_left"]


def test_it_starts_with_each_round_stops_at_zero_and_goes_with_the_end(night, wait):
    night.open("swiss", 2, rounds=2, round_minutes=30).draw(1, publish=False)
    assert left(night) is None
    night.draw(1)
    wait(100)
    assert left(night) == 1700
    wait(2000)
    assert left(night) == 0
    timer(night, "pause")
    night.finish_round()
    night.draw(2)
    wait(1)
    assert left(night) == 1799
    night.finish_round()
    assert left(night) is None


def test_it_pauses_moves_goes_on_and_clears(night, wait):
    night.open("swiss", 2).draw(1)
    timer(night, "start", 400)
    timer(night, "start", 400, minutes=-5)
    assert timer(night, "move", minutes=5) is None
    assert timer(night, "start", minutes=10) == 600
    wait(60)
    assert [timer(night, "pause"), timer(night, "pause")] == [540, 540]
    assert timer(night, "move", minutes=5) == 840
    wait(60)
    assert timer(night, "start") == 840
    wait(40)
    assert timer(night, "move", minutes=-5) == 500
    assert timer(night, "move", minutes=1440) == 24 * 3600
    assert timer(night, "move", minutes=-1440) == 0
    assert timer(night, "clear") is None
    assert night.do("get", "audit/")["results"][0]["text"] == "Cleared the timer."


def test_the_desks_buttons_work_it(night, wait, client, director):
    night.open("swiss", 2).draw(1)
    client.force_login(director)
    for act, seconds in [
        ("start", 1200),
        ("longer", 1490),
        ("pause", 1480),
        ("shorter", 1180),
        ("clear", None),
    ]:
        client.post(f"/tournaments/{night.id}/desk/act/", {"act": act, "minutes": 20})
        assert left(night) == seconds
        wait(10)


def test_a_brackets_countdown_restarts_as_each_round_ends(night):
    def minutes_left():
        return round(night.do("get", "")["timer_seconds_left"] / 60)

    night.open("single_elimination", 8, round_minutes=30).draw(1)
    for count in (4, 2):
        night.do("post", "timer/", {"action": "move", "minutes": -20})
        *others, last = night.matches(status="ready")
        assert len(others) + 1 == count
        for match in others:
            night.result(match)
        assert minutes_left() == 10
        night.result(last)
        assert minutes_left() == 30
