"""Makes a release's stored data set: `python -m tests.release.make_stored 1.1`. Never remake a released one."""

import json
import sqlite3
import sys
import tempfile
import zipfile
from pathlib import Path

from bots import starter
from tests.support.events import WIN
from tests.support.server import Site, wait_for
from tests.support.tables import BOTS, is_own_turn, move_for


def make_event(client, club, format):
    event = client.post(
        "tournaments/", json={"club": club, "name": format, "format": format, "rounds": 1}
    ).json()["id"]
    for number in range(4):
        client.post(f"tournaments/{event}/entries/", json={"players": [f"Zoë {number}", f"李 {number}"]})
    client.post(f"tournaments/{event}/rounds/", json={"number": 1})
    for match in client.get(f"tournaments/{event}/matches/").json()["results"][:2]:
        client.put(f"matches/{match['id']}/result/", json={"deals": WIN})
    return event


def fill(site):
    token = site.add_user("ann", "--admin")
    client = site.client(token)
    club = client.post("clubs/", json={"name": "Stored club"}).json()["id"]
    finished, running = make_event(client, club, "swiss"), make_event(client, club, "single_elimination")
    bot = client.post(
        "bots/", data={"name": "kept"}, files={"source": ("bot.py", Path(starter.__file__).read_bytes())}
    ).json()["id"]
    wait_for(lambda: client.get(f"bots/{bot}/").json()["status"] == "active")
    client.post(f"bots/{bot}/challenges/", json={"opponent": "greedy", "matches": 2})
    table = client.post("tables/", json={"seats": ["ann", *BOTS], "pace": 0}).json()["id"]
    while True:
        state = wait_for(lambda: is_own_turn(state := client.get(f"tables/{table}/").json()) and state)
        if state["view"]["deal"] == 2 and state["view"]["phase"] == "play":
            break
        client.post(f"tables/{table}/actions/", json=move_for(state))
    wait_for(lambda: client.get("series/1/").json()["status"] == "finished")
    standings = [
        [row["rank"], row["name"], row["points"]]
        for row in client.get(f"tournaments/{finished}/standings/").json()["results"]
    ]
    facts = {
        "finished": finished,
        "running": running,
        "bot": bot,
        "table": table,
        "view": state["view"],
        "standings": standings,
    }
    return {**facts, "token": token, "record": client.get(f"tables/{table}/record/").json()}


def main(release):
    folder = Path(__file__).parent / release
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(scratch).start()
        try:
            (folder / "facts.json").write_text(
                json.dumps(fill(site), ensure_ascii=False) + "\n", encoding="utf-8"
            )
        finally:
            site.stop()
        # These name the machine that made it.
        database = sqlite3.connect(site.data / "pushtable.sqlite3", isolation_level=None)
        database.executescript(
            "DELETE FROM games_worker; DELETE FROM bots_sandboxreport; UPDATE games_job SET worker = '';"
        )
        database.execute("VACUUM INTO ?", [f"{scratch}/pushtable.sqlite3"])
        database.close()
        site.manage("backup", str(folder / "backup.zip"))
        with zipfile.ZipFile(folder / "data-folder.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(f"{scratch}/pushtable.sqlite3", "pushtable.sqlite3")


if __name__ == "__main__":
    main(sys.argv[1])
