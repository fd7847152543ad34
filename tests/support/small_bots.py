"""Small protocol bots for tests. They only take and discard, apart from the one deed that a test gives them."""

import textwrap

import pytest

from bots import sandbox
from engine import JOKER, PACK
from tests.support import needs

# Two runs to open, and no run or wild in the top of the deck: nobody goes out before the bot has had its turn.
ONE_DEAL = {"deals": [5]}
NO_EARLY_RUNS = sorted(PACK, key=lambda card: card == JOKER or card[0] not in "A3579JK")

TEMPLATE = """\
import json, os, sys, time

def log(*words):
    print(*words, file=sys.stderr)

def on_load():
{on_load}

def on_start(message):
{on_start}

def on_act(message):
{on_act}

def on_end(message):
{on_end}

on_load()
matches = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        matches, asked = matches + 1, 0
        on_start(message)
        print(json.dumps({{"ready": True}}), flush=True)
    elif message["type"] == "act":
        asked += 1
        view = message["view"]
        plain = {{"type": "take"}} if view["phase"] == "draw" else {{"type": "discard", "card": view["hand"][0]}}
        print(json.dumps({{"actions": on_act(message) or [plain]}}), flush=True)
    else:
        on_end(message)
"""


def small_bot(on_act="pass", on_load="pass", on_start="pass", on_end="pass"):
    """Its source. The hooks see `matches` and `asked`, both counted from 1; `on_act` may return actions."""
    hooks = {"on_act": on_act, "on_load": on_load, "on_start": on_start, "on_end": on_end}
    return TEMPLATE.format(
        **{name: textwrap.indent(textwrap.dedent(code), "    ") for name, code in hooks.items()}
    )


def require_sandbox():
    if not (status := sandbox.status()).holds:
        needs.missing(f"The sandbox ({status.reason})")


@pytest.fixture
def upload(tmp_path_factory, monkeypatch):
    """Makes a sandboxed bot from source, or from `small_bot`'s hooks."""
    from bots.runner import Sandboxed

    require_sandbox()
    monkeypatch.setattr("bots.runner.referee.shuffled", lambda chance: NO_EARLY_RUNS)

    def make(source=None, name="small", **hooks):
        folder = tmp_path_factory.mktemp("bot")
        (folder / "bot.py").write_text(source or small_bot(**hooks), encoding="utf-8")
        return Sandboxed(name, folder)

    return make
