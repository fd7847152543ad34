"""What `match` and a bot's process leave unloaded, so that they start quickly."""

import subprocess
import sys

import pytest

from engine import players
from tests.support.server import ROOT

MATCH = """
import sys
from deploy.cli import main
sys.argv = "pushtable match greedy random --matches 1".split()
main()
"""
LARGE_PLAYERS = {"engine.players.expert", "engine.players.master"}


def loaded_by(code):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_a_match_between_small_built_in_bots_loads_only_what_it_needs():
    loaded = loaded_by(MATCH)
    assert "engine.players.greedy" in loaded
    assert not loaded & {*LARGE_PLAYERS, "bots.sandbox", "bots.runner.protocol", "django"}


def test_a_bot_loads_only_the_large_player_that_it_names():
    loaded = loaded_by("import engine.botkit; from engine.players import Expert")
    assert loaded & LARGE_PLAYERS == {"engine.players.expert"}


def test_the_large_players_are_found_like_the_others():
    classes = [players.Random, players.Greedy, players.Expert, players.Master]
    assert dict(players.BUILT_IN) == {one.__name__.lower(): one for one in classes}
    assert list(players.BUILT_IN.values()) == classes
    assert players.BUILT_IN.get("nobody") is None
    with pytest.raises(AttributeError, match="Nobody"):
        _ = players.Nobody
