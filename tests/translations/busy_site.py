"""A site with something of every kind on it, for the crawl. People's own words are not in ASCII, or are in `OWN_WORDS`."""

from bots.models import Version
from bots.services.versions import landmarks
from tests.support.competition import Contest
from tests.support.events import Night
from tests.support.tables import BOTS, Player
from tournaments.models import Pairing

OWN_WORDS = {"Club", "Night", "test"}
ONE_DEAL = {"rules": {"deals": [1]}}


def fill(api, make_user, run_jobs, monkeypatch):
    """Gives its director, who is also an administrator and a player, and the addresses that nothing links to."""
    director = make_user("ánn", is_staff=True)
    client = api(director)
    night = Night(client, run_jobs)
    night.send("patch", f"clubs/{night.club}/", {"is_public": True})
    invitation = night.send("post", f"clubs/{night.club}/invitations/", {"role": "member"})
    _in_person(night)
    tables = [_online(night), *_tables(client, run_jobs)]
    _bots(Contest(api, make_user, director, run_jobs).without_sandboxes(monkeypatch))
    report = api(make_user("bób")).post("/api/v1/reports/", {"user": "ánn", "reason": "ñ"})
    assert report.status_code < 300, report.content
    sheets = [f"/sheets/{key}/" for key in Pairing.objects.values_list("key", flat=True)]
    return director, [f"/clubs/join/{invitation['key']}/", *(f"/tables/{id}/" for id in tables), *sheets]


def _in_person(night):
    night.open("swiss", 5, rounds=2, cut=2, starts_at="2026-03-03T19:30:00Z", round_minutes=40)
    night.do("patch", "", {"tiebreaks": ["buchholz", "average_margin"], "registration_open": True})
    night.draw(1)
    night.finish_round()
    night.withdraw(night.entries[4])
    night.draw(2)
    night.finish_round()
    night.draw(3)
    night.finish_round()
    for format, size in (("double_elimination", 3), ("league", 3), ("mixer", 5)):
        night.open(format, size).draw(1)
        night.result(night.matches(status="ready")[0])
    night.open("round_robin", 2, registration_open=True)


def _online(night):
    night.open("single_elimination", 0, venue="online", **ONE_DEAL)
    night.enter("ánn", "bot:greedy")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    table = night.matches()[0]["table"]
    night.open("arena", 0, venue="online")
    return table


def _tables(client, run_jobs):
    finished, closed, playing, waiting = (Player(client) for _ in range(4))
    finished.create(["ánn", *BOTS], **ONE_DEAL)
    while run_jobs() is not None and finished.state["status"] == "playing":
        finished.move()
    run_jobs("weigh_luck")
    closed.create(["ánn", None, None, None])
    assert closed.post("close").status_code < 300
    playing.create(["ánn", *BOTS], rules={"deals": [2]})
    waiting.create(["ánn", None, None, None])
    return [player.table for player in (finished, closed, playing, waiting)]


def _bots(contest):
    landmarks()
    contest.begin()
    for author in ("cára", "dán"):
        contest.submit(author)
    contest.submit("éve", verdict="rejected")
    Version.objects.filter(status="rejected").update(reason="The bot ran out of memory.", report="")
    contest.start()
    contest.run_jobs()
