"""The ladder and the author's commands, against a real `up`."""

import pytest

from tests.bots.test_ladder import STARTER
from tests.support.server import command_of, is_alive, wait_for
from tests.support.small_bots import require_sandbox
from tests.support.uploads import sandboxes_among

AUDIT = """
from bots.models import *
from games.models import Match
from django.db.models import Sum
season = LadderSeason.current()
print(Series.objects.filter(status__in=Series.UNFINISHED).count(), Series.objects.aggregate(n=Sum("played"))["n"],
      Match.objects.exclude(scored_at=None).count(), season.fitted, sum(one.matches for one in season.standings.all()) // 2)
"""


@pytest.mark.slow
def test_a_worker_killed_in_mid_series_leaves_no_bot_behind_and_every_match_is_rated_once(
    start_site, tmp_path
):
    require_sandbox()
    site = start_site("--workers", "1", PUSHTABLE_LADDER="on")
    wait_for(lambda: "Ctrl-C" in site.log)
    [worker] = [process for process in site.processes() if command_of(process)[-1:] == ["matches"]]
    token = site.add_user("author")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "bot.py").write_text(STARTER)
    assert "on the ladder" in site.manage(
        "submit", str(tmp_path / "mine" / "bot.py"), "--site", site.url, "--token", token
    )
    client = site.client(token)
    [bot] = client.get("bots/?mine=true").json()["results"]
    assert bot["name"] == "mine"

    def matches():
        return client.get(f"bots/{bot['id']}/").json()["matches"]

    wait_for(matches, "its first matches")
    bots = wait_for(lambda: sandboxes_among(site.processes()), "a series")
    worker.kill()
    wait_for(lambda: not any(map(is_alive, bots)), "its bots to end", timeout=10)
    before = matches()
    wait_for(lambda: matches() > before + 20, "the next worker")
    site.python("from bots.models import Bot; Bot.objects.update(paused=True)")

    def settled():
        unfinished, *counts = map(int, site.python(AUDIT).split())
        return not unfinished and len(set(counts)) == 1

    wait_for(settled, "every match to be rated once", every=1)
    assert client.get(f"bots/{bot['id']}/").json()["forfeits"] == 0


def test_connect_sits_a_local_bot_at_a_live_table(site, tmp_path):
    (tmp_path / "mine.py").write_text(STARTER)
    token = site.add_user("bridger")
    said = site.manage(
        "connect", str(tmp_path / "mine.py"), "--pace", "0", "--site", site.url, "--token", token
    )
    assert "Deal 4 is over" in said and "penalty points" in said
    assert site.client(token).get("tables/?mine=true").json()["results"][0]["status"] == "finished"
