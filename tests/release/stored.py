"""Using a site that was opened from a release's stored data."""

import json
from pathlib import Path

from engine.records import replay
from tests.release.playing import Api, finish_tables
from tests.support.events import LOSS
from tests.support.server import wait_for

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
# The first set is a thin one, for `play_on`. The rest are for `whole.check_whole`.
FULL_SETS = RELEASES[1:]


def facts_of(release):
    """What was written down when a set was made."""
    return json.loads((release / "facts.json").read_text(encoding="utf-8"))


def play_on(site):
    """Checks a site that was opened from the first set, and plays its table and its cup to their ends."""
    facts = facts_of(RELEASES[0])
    client = site.client(facts["token"])
    table = f"tables/{facts['table']}/"
    assert client.get("me/").json()["username"] == "ann"
    standings = client.get(f"tournaments/{facts['finished']}/standings/").json()["results"]
    assert [[row["rank"], row["name"], row["points"]] for row in standings] == facts["standings"]
    assert replay(facts["record"]).sheet and replay(client.get("replays/5/record/").json()).is_over

    assert facts["view"].items() <= client.get(table).json()["view"].items()
    finish_tables({"ann": Api(client)}, [facts["table"]])
    assert client.get(f"{table}record/").json()["deals"][0] == facts["record"]["deals"][0]

    final = client.get(f"tournaments/{facts['running']}/matches/").json()["results"][-1]
    client.put(f"matches/{final['id']}/result/", json={"deals": LOSS}).raise_for_status()
    wait_for(lambda: client.get(f"tournaments/{facts['running']}/").json()["status"] == "finished")

    challenge = client.post(f"bots/{facts['bot']}/challenges/", json={"opponent": "random", "matches": 1})
    if challenge.status_code != 409:  # where there is no sandbox, the upload is kept but not run
        wait_for(lambda: client.get(f"series/{challenge.json()['id']}/").json()["matches"] == 1)
