"""Plays the matches that the evaluation is fitted to."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from engine.match import Json
from engine.players import BUILT_IN, play_match
from engine.rules import STANDARD, Rules

# Mostly `greedy`, whose matches cost a thirtieth of the expert's and teach nearly the same things.
LINE_UPS = [("expert", "expert"), ("expert", "greedy"), *[("greedy", "greedy")] * 4]
HOUSE_RULES = Rules(distinct_suit_sets=True, all_wild_melds=True)
HOUSE_RULES_EVERY = 11
MATCHES = 3000


def sparring_record(number: int) -> Json:
    """The record of one match. `pushtable match` seeds its decks with numbers, so it never meets these."""
    names = LINE_UPS[number % len(LINE_UPS)] * 2
    rules = STANDARD if number % HOUSE_RULES_EVERY else HOUSE_RULES
    players = [BUILT_IN[name]() for name in names]
    return play_match(players, random.Random(f"fitting/{number}"), rules).record(names)


def sparring_records(matches: int, kept: Path | None) -> Iterator[Json]:
    """So many records. Those in the file `kept` are not played again, and new ones are added to it."""
    if kept is None:
        yield from map(sparring_record, range(matches))
        return
    with kept.open("a+", encoding="utf-8") as file:
        file.seek(0)
        lines = file.readlines()
        yield from map(json.loads, lines[:matches])
        for number in range(len(lines), matches):
            record = sparring_record(number)
            file.write(json.dumps(record, separators=(",", ":")) + "\n")
            yield record
