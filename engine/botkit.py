"""Speaks the bot protocol for a Player: end your file with `run(YourPlayer)`."""

import json
import os
import sys
from typing import Any

from engine.players import BUILT_IN, Player, finish_turn
from engine.rules import STANDARD, Rules
from engine.view import View

__all__ = ["Player", "run"]


def run(player_class: type[Player]) -> None:
    """Answer on standard output until the input ends. Each match gets a new player.

    From here on `print` writes to the log. Each player's `time_left_ms` is set before it is asked.
    """
    if isinstance(player_class, Player):
        raise TypeError(f"Give run() the class itself: run({type(player_class).__name__}).")
    # By descriptor, since a logging handler made at the top of the file already holds sys.stdout.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    player: Any = None
    rules = STANDARD

    def reply(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message) + "\n")
        replies.flush()

    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "act":
            player.time_left_ms = message["time_left_ms"]
            player.see(message["events"])
            actions = finish_turn(player, View.from_json(message["view"], rules))
            reply({"actions": [action.to_json() for action in actions]})
        elif message["type"] == "start":
            player = player_class(message["seed"])
            rules = Rules.from_json(message["rules"])
            reply({"ready": True})
        elif message["type"] == "end":
            player.end(message["totals"], message["winner"])


if __name__ == "__main__":
    run(BUILT_IN[sys.argv[1]])
