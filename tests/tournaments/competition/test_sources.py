"""Directors read a source if, and only if, the rules said so when it was sent."""

import csv
import io
import zipfile

from bots.models import Bot
from tests.support.uploads import zip_of
from tournaments.models import AuditLine


def download(contest):
    answer = contest.client.get(f"/api/v1/tournaments/{contest.id}/sources/")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(answer.streaming_content)))
    return {name: archive.read(name) for name in archive.namelist()}


def test_the_rule_holds_only_for_what_is_sent_under_it(contest):
    contest.begin()
    before = contest.submit("ann", "greedy # private", share_source=True)
    contest.do("patch", "", {"open_sources": True})
    contest.do("get", f"submissions/{before['id']}/source/", status=403)
    contest.do("get", "sources/", status=403)
    assert contest.submit("bob", status=409)["code"] == "sources_open"
    assert not Bot.objects.filter(owner=contest.user("bob")).exists()
    under = contest.submit("bob", "greedy # shared", share_source=True)
    contest.do("patch", "", {"open_sources": False})
    [file] = contest.do("get", f"submissions/{under['id']}/source/")["results"]
    assert file == {"path": "bot.py", "size": 15, "text": "greedy # shared"}
    files = download(contest)
    assert set(files) == {"index.csv", f"bob-{under['entry']}/bot.py"}
    assert b"(not shared)" in files["index.csv"]
    for route in ("sources/", f"submissions/{under['id']}/source/"):
        assert contest.ask("ann", route).status_code == 403


def test_a_director_who_competes_reads_no_rival_while_they_could_answer(contest, director):
    contest.begin(open_sources=True)
    contest.users["director"] = director
    own, rival = (contest.submit(name, share_source=True) for name in ("director", "ann"))
    contest.do("get", f"submissions/{own['id']}/source/")
    for route in ("sources/", f"submissions/{rival['id']}/source/"):
        assert contest.do("get", route, status=403)["code"] == "competing"
    contest.submit("director", "expert", share_source=True)
    contest.pass_deadline()
    assert f"ann-{rival['entry']}/bot.py" in download(contest)
    contest.do("get", f"submissions/{rival['id']}/source/")
    assert AuditLine.objects.get(action="sources_read").actor == director
    contest.pass_deadline(hours=-1)
    assert contest.submit("director", "master", 403, share_source=True)["code"] == "sources_read"
    contest.submit("ann", "master", share_source=True)


def test_sources_and_names_stay_text(contest, client, director):
    contest.begin(open_sources=True)
    members = {"bot.py": "greedy </pre><script>alert(1)</script>", "<i>.html": "<b>", "weights.bin": b"\0\1"}
    sent = contest.submit("ann", zip_of(members), filename="bot.zip", share_source=True)
    contest.do("patch", f"entries/{sent['entry']}/", {"name": "=../../Ann: 1"})
    client.force_login(director)
    address = f"/tournaments/{contest.id}/sources/{sent['id']}/"
    assert address in client.get(f"/tournaments/{contest.id}/entries/").text
    page = client.get(address).text
    assert "&lt;script&gt;alert(1)" in page and "<script>alert" not in page and "<i>" not in page
    files = download(contest)
    assert files[f"Ann-1-{sent['entry']}/weights.bin"] == b"\0\1"
    assert list(csv.reader(io.StringIO(files["index.csv"].decode("utf-8-sig"))))[1][0] == "'=../../Ann: 1"
    client.force_login(contest.user("bob"))
    assert client.get(address).status_code == 403
    assert client.get(f"/tournaments/{contest.id}/sources.zip").status_code == 403
