"""The sample cup's bracket, and the ladder with three uploads on it."""

from tests.support.server import wait_for

SOURCE = """
from engine import PUSH, TAKE, is_wild
from engine.botkit import run
from engine.players import Greedy

class Mine(Greedy):
    def draw(self, view):
        return {draw}

run(Mine)
"""
DRAWS = {
    "Magpie": "TAKE if view.upcard[0] in [card[0] for card in view.hand] else super().draw(view)",
    "Shover": "TAKE if is_wild(view.upcard) else PUSH",
    "Dicey": "PUSH if self.chance.random() < 0.2 else super().draw(view)",
}


def take_ladder(site, camera):
    for author, (name, draw) in zip(["Ada", "Grace", "Alan"], DRAWS.items(), strict=True):
        source = {"source": ("bot.py", SOURCE.format(draw=draw))}
        site.client(site.add_user(author)).post("bots/", data={"name": name}, files=source).raise_for_status()

    def is_rated():
        rows = site.client().get("ladder/").json()["results"]
        return set(DRAWS) <= {row["name"] for row in rows} and not any(row["provisional"] for row in rows)

    wait_for(is_rated, "the ratings", timeout=1200, every=3)
    camera.take(camera.open(f"{site.url}/ladder/"), "ladder")


def take_bracket(site, camera):
    client = site.client()
    [cup] = [one["id"] for one in client.get("tournaments/").json()["results"] if one["venue"] == "online"]

    def is_half_played():
        matches = client.get(f"tournaments/{cup}/matches/").json()["results"]
        return sum(match["status"] == "finished" for match in matches) >= 8

    wait_for(is_half_played, "the cup", timeout=1200, every=3)
    camera.take(camera.open(f"{site.url}/tournaments/{cup}/bracket/"), "bracket")
