"""Work that is left for the next release's workers."""

import contextlib
import subprocess

import httpx

from tests.release.making import backstage
from tests.release.making.bots import starter_of, upload
from tests.release.making.events import GREEDY, ONLINE, SINGLE
from tests.release.playing import person_to_move, step_table
from tests.support.server import wait_for


@contextlib.contextmanager
def web_alone(site):
    """Serves a stopped site with no workers."""

    def is_up():
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{site.url}/healthz").is_success

    command = [*site.command, "web", "--port", str(site.port)]
    site.process = subprocess.Popen(command, cwd=site.folder, env=site.environment)
    try:
        wait_for(is_up, "the web process")
        yield
    finally:
        site.stop()


def leave_jobs(people, site, new, bot, table, match):
    """Gives each job with the route that will show its result, and the events that go on by themselves."""
    ann = people["ann"]
    backstage.queue_rated_series(site, "kept@2", "expert")
    backstage.run_jobs(site, "play_series", "score_series")
    [expert] = [one for one in ann.rows("bots/") if one["name"] == "expert"]
    jobs = [{"kind": "fit_ratings", "route": f"bots/{expert['id']}/", "matches": expert["matches"]}]

    plain = new("Swiss, with a card being scored", "swiss", 4, rounds=1).draw()
    last = new("Swiss, with a round's last card being scored", "swiss", 3, rounds=2, auto_advance=True).draw()
    for event in (plain, last):
        scored = event.matches()[0]
        event.send_card(scored)
        jobs.append({"kind": "score_match", "route": f"matches/{scored['id']}/"})

    cup = new("Online cup of bots, just drawn", SINGLE, [["bot:kept"] * 2, GREEDY, GREEDY], **ONLINE).draw()
    jobs.append({"kind": "play_bot_match", "route": f"tables/{cup.matches('playing')[0]['table']}/"})

    paced = new("Online round robin of bots, paced", "round_robin", [GREEDY] * 2, bot_pace=0.01, **ONLINE)
    paced_table = paced.draw().matches("playing")[0]["table"]
    backstage.run_bot_moves(site, paced_table, 4)
    while person_to_move(step_table(people, table)):
        pass
    for route in (f"tables/{paced_table}/", f"tables/{table}/"):
        state = ann.get(route)
        assert state["status"] == "playing", "The deal ended too soon. Run this again."
        jobs.append({"kind": "bot_move", "route": route, "seq": state["seq"]})

    jobs.append({"kind": "check_version", "route": upload(ann, "fresh", starter_of(site))})
    series = ann.post(f"{bot}challenges/", opponent="greedy", matches=1)["id"]
    jobs.append({"kind": "play_series", "route": f"series/{series}/"})
    ann.post(f"replays/{match}/review/")
    jobs.append({"kind": "review_match", "route": f"replays/{match}/review/"})
    # A bot's move needs no job: its table falls due.
    assert backstage.pending_kinds(site) >= {job["kind"] for job in jobs} - {"bot_move"}
    return jobs, [last.id, cup.id, paced.id]
