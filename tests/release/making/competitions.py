"""Competitions of entrants' own bots, in every kind of upload."""

from tests.release.making.bots import BROKEN, starter_of
from tests.release.making.clubs import FAR_AHEAD
from tests.support.any_bots import compiled_starter, numpy_bot
from tests.support.server import wait_for

COMPETITION = {"venue": "bots", "starts_at": FAR_AHEAD, "series_matches": 2, "rules": {"deals": [1]}}


def _submit(event, author, filename, source):
    sender = event.people[author]
    route = f"{event.route}submissions/"
    answer = sender.client.post(route, data={"share_source": True}, files={"source": (filename, source)})
    submission = answer.raise_for_status().json()["id"]
    wait_for(lambda: sender.get(f"{route}{submission}/")["status"] != "checking")
    return f"ann {route}{submission}/source/"


def make_competitions(people, site, new):
    """One that is over, and one before its deadline. Gives the questions to record."""
    ann = people["ann"]
    over = new("Competition, finished", "round_robin", 0, open_sources=True, auto_advance=True, **COMPETITION)
    questions = [_submit(over, "bob", "bot.py", starter_of(site))]
    _submit(over, "cy", "bot.wasm", compiled_starter())
    _submit(over, "dee", "net.zip", numpy_bot())
    ann.send("PATCH", over.route, {"starts_at": "2024-12-01T12:00:00Z"})
    over.draw()
    wait_for(lambda: ann.get(over.route)["status"] == "finished", timeout=300, every=1)
    questions += [f"ann matches/{match['id']}/series/" for match in over.matches("finished")]

    coming = new("Competition, before its deadline", "single_elimination", 0, **COMPETITION)
    _submit(coming, "cy", "bot.py", BROKEN)
    for event in (over, coming):
        parts = ("", "entries/", "submissions/", "matches/", "standings/")
        questions += [f"ann {event.route}{part}" for part in parts]
    return questions
