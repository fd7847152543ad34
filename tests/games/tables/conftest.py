from datetime import timedelta

import pytest
from django.utils import timezone

from games.tables import timers
from tests.support.tables import Player


@pytest.fixture
def ann(api, make_user):
    return Player(api(make_user("ann")))


@pytest.fixture
def four(api, make_user):
    """Seats four people, and gives them by seat."""

    def seat(**settings):
        players = [Player(api(make_user(name))) for name in "abcd"]
        # With the first contract, someone may well go out on the first turn.
        players[0].create(list("abcd"), **{"rules": {"deals": [5, 5]}, **settings})
        for player in players[1:]:
            player.table = players[0].table
            assert player.post("join").status_code == 200
        return players

    return seat


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, and fires what falls due."""
    real, passed = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: real() + timedelta(seconds=sum(passed)))

    def let_pass(seconds):
        passed.append(seconds)
        timers.fire_due()

    return let_pass
