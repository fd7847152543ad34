"""Using a site that was opened from a release's stored data."""

import json
from pathlib import Path

from engine.records import replay
from tests.support.events import LOSS
from tests.support.server import wait_for
from tests.support.tables import is_own_turn, move_for

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


def facts_of(release):
    return json.loads((release / "facts.json").read_text(encoding="utf-8"))


def play_on(site, release=RELEASES[0]):
    facts = facts_of(release)
    client, table = site.client(facts["token"]), f"tables/{facts['table']}/"
    assert client.get("me/").json()["username"] == "ann"
    standings = client.get(f"tournaments/{facts['finished']}/standings/").json()["results"]
    assert [[row["rank"], row["name"], row["points"]] for row in standings] == facts["standings"]
    assert replay(facts["record"]).sheet and replay(client.get("replays/5/record/").json()).is_over

    assert facts["view"].items() <= client.get(table).json()["view"].items()
    while not (
        state := wait_for(
            lambda: (is_own_turn(now := client.get(table).json()) or now["scorecard"]) and now, every=0.02
        )
    )["scorecard"]:
        client.post(f"{table}actions/", json=move_for(state)).raise_for_status()
    assert client.get(f"{table}record/").json()["deals"][0] == facts["record"]["deals"][0]

    final = client.get(f"tournaments/{facts['running']}/matches/").json()["results"][-1]
    client.put(f"matches/{final['id']}/result/", json={"deals": LOSS}).raise_for_status()
    wait_for(lambda: client.get(f"tournaments/{facts['running']}/").json()["status"] == "finished")

    challenge = client.post(f"bots/{facts['bot']}/challenges/", json={"opponent": "random", "matches": 1})
    if challenge.status_code != 409:  # where there is no sandbox, the upload is kept but not run
        wait_for(lambda: client.get(f"series/{challenge.json()['id']}/").json()["matches"] == 1)
