"""Where today's answers differ on purpose from those that 1.0 gave."""

import re

# This cup was ended after one semi-final, and 1.0 ranked all three who were left first. It has no champion.
CORRECTED = [
    "ann tournaments/24/standings/.results[0].rank: 1 became 2",
    "ann tournaments/24/standings/.results[1].rank: 1 became 3",
    "ann tournaments/24/standings/.results[2].rank: 1 became 3",
]


def as_compared(route, recorded, given):
    """The two answers, without the differences that are meant."""
    return _without_bots(route, _as_ranked_now(route, recorded)), _without_master(route, given)


def _without_bots(route, recorded):
    """A club's tables no longer list bots. Everyone else's figures stand."""
    if not re.match(r"clubs/\d+/(ratings|season)/", route):
        return recorded
    rows = [row for row in recorded["results"] if row["name"] not in ("greedy", "expert", "kept")]
    return {**recorded, "count": len(rows), "results": rows}


def _without_master(route, given):
    """It is a built-in bot that 1.0 did not have."""
    if route not in ("ladder/", "bots/"):
        return given
    rows = [row for row in given["results"] if row["name"] != "master"]
    return {**given, "count": len(rows), "results": rows}


def _as_ranked_now(route, recorded):
    """A version with no rated match has no rank, and a rejected one no longer hides the figures of the one that plays."""
    if route == "ladder/":
        rated = [row for row in recorded["results"] if row["matches"]]
        unrated = [{**row, "rank": None} for row in recorded["results"] if not row["matches"]]
        return {**recorded, "results": [{**row, "rank": rank} for rank, row in enumerate(rated, 1)] + unrated}
    if route == "bots/":
        return {**recorded, "results": [_with_playing_figures(bot) for bot in recorded["results"]]}
    return _with_playing_figures(recorded) if re.fullmatch(r"bots/\d+/", route) else recorded


def _with_playing_figures(bot):
    if bot["name"] != "kept":
        return bot
    return {**bot, "rating": 1264.6, "low": 560.0, "high": 1969.2, "matches": 8, "wins": 1, "losses": 7}
