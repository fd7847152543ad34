"""What a series' page concludes."""

import re

from tests.bots.test_ladder import send
from tests.support.small_bots import require_sandbox, small_bot


def test_a_crash_is_not_called_luck_and_a_loser_is_behind(api, make_user, settings, run_jobs, client):
    require_sandbox()
    settings.LADDER = False
    author = api(make_user("author"))
    bot = send(author, small_bot(on_act="assert matches < 8"))
    run_jobs()
    made = author.post(f"{bot}challenges/", {"opponent": "greedy", "matches": 8}).json()
    run_jobs()
    summary = author.get(f"/api/v1/series/{made['id']}/").json()
    words = " ".join(re.sub("<[^>]+>", "", client.get(made["url"]).text).split())
    assert summary["forfeits"] == [1, 0] and "mine@1 forfeited 1 match." in words and "luck" not in words
    low, high = summary["margin_interval"]
    assert f"Points behind {round(-high)} to {round(-low)}" in words and "Points ahead" not in words
