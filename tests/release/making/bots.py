"""Uploaded bots, and their results."""

from tests.release.making import backstage
from tests.support.server import wait_for
from tests.support.uploads import zip_of

BROKEN = b"raise SystemExit(1)\n"


def starter_of(site):
    """The starter bot of the commit that the site runs."""
    return (site.folder / "bots" / "starter.py").read_bytes()


def upload(author, name, source, filename="bot.py"):
    """Uploads a bot, and gives its route."""
    answer = author.client.post("bots/", data={"name": name}, files={"source": (filename, source)})
    return f"bots/{answer.raise_for_status().json()['id']}/"


def _checked(author, route):
    wait_for(lambda: author.rows(f"{route}versions/")[0]["status"] != "checking")
    return route


def make_bots(people, site):
    """Gives the route of ann's bot, "kept"."""
    ann = people["ann"]
    bob = people["bob"]
    starter = starter_of(site)
    kept = _checked(ann, upload(ann, "kept", starter))
    backstage.queue_rated_series(site, "kept@1", "greedy")
    _wait_for_series(ann, 1)
    folder = zip_of({"bot.py": b"import helper\n" + starter, "helper.py": "LUCK = 7\n"})
    _checked(ann, upload(ann, "kept", folder, "kept.zip"))
    _checked(ann, upload(ann, "kept", BROKEN))
    _checked(bob, upload(bob, "broken", BROKEN))

    resting = _checked(bob, upload(bob, "resting", starter))
    _checked(bob, upload(bob, "resting", starter + b"# The second.\n"))
    bob.send("PATCH", resting, {"version": 1})
    backstage.queue_rated_series(site, "resting@1", "kept@2")
    _wait_for_series(ann, 2)
    bob.send("PATCH", resting, {"paused": True})
    bob.send("DELETE", _checked(bob, upload(bob, "gone", starter)))

    _wait_for_series(ann, ann.post(f"{kept}challenges/", opponent="greedy", matches=2)["id"])
    backstage.start_ladder_season(site)
    return kept


def _wait_for_series(author, series):
    wait_for(lambda: author.get(f"series/{series}/")["status"] == "finished")
