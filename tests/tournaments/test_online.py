"""Events played at live tables."""

from datetime import timedelta

from django.utils import timezone

from accounts.services.account import delete_account
from games.models import Table
from tests.support.tables import Player
from tournaments.models import Pairing
from tournaments.tasks import forfeit_no_shows

SHORT = {"venue": "online", "rules": {"deals": [1]}}


def test_a_bot_cup_runs_to_its_end_unattended(night):
    night.open("swiss", 0, rounds=2, cut=2, **SHORT)
    for bot in ("greedy", "greedy", "random", "expert", "easy"):
        night.enter(f"bot:{bot}", f"bot:{bot}")
    night.draw(1)
    night.run_jobs()
    assert (night.status, len(night.matches(outcome="played"))) == ("finished", 5)
    assert night.do("post", "entries/", {"players": ["nobody", "bot:greedy"]}, 409)


def test_a_result_flows_back_from_a_table_where_the_coach_and_free_chat_are_refused(
    night, api, make_user, client
):
    ann = make_user("ann")
    night.open("single_elimination", 0, **SHORT)
    night.do("post", "entries/", {"players": ["nobody", "bot:greedy"]}, 400)
    night.enter("ann", "bot:greedy")
    night.do("post", "entries/", {"players": ["ann", "bot:random"]}, 400)
    night.enter("bot:random", "bot:random")
    night.draw(1)
    player = Player(api(ann), night.matches()[0]["table"])
    client.force_login(ann)
    assert client.get(f"/tournaments/{night.id}/").url == f"/tables/{player.table}/"
    Table.objects.update(pace=0)
    assert player.post("join").json()["hands"] is None
    assert [player.post("hint").status_code, player.post("chat", {"text": "hi"}).status_code] == [403, 400]
    while night.run_jobs() is not None and player.state["status"] == "playing":
        player.move()
    assert (night.status, night.matches()[0]["totals"]) == ("finished", player.state["scorecard"]["totals"])

    match = player.state["match"]
    delete_account(ann)
    for address in (
        f"tournaments/{night.id}/standings/",
        f"tournaments/{night.id}/audit/",
        f"replays/{match}/record/",
        f"tables/{player.table}/",
    ):
        text = night.client.get(f"/api/v1/{address}").text
        assert "Former player" in text and "ann" not in text


def test_a_no_show_forfeits_after_the_wait(night, api, make_user):
    users = [make_user(name) for name in "abcd"]
    night.open("single_elimination", 0, **SHORT)
    entered = [night.enter(user.username, "bot:greedy") for user in users]
    night.draw(1)
    Player(api(users[0]), night.matches()[0]["table"]).post("join")
    forfeit_no_shows()
    assert len(night.matches(status="ready")) == 2
    Pairing.objects.exclude(no_show_at=None).update(no_show_at=timezone.now() - timedelta(seconds=1))
    forfeit_no_shows()
    assert [match["outcome"] for match in night.matches()] == ["forfeit", "double_forfeit", "bye"]
    assert (night.status, night.standings[0]["entry"]) == ("finished", entered[0])
    assert not Table.objects.exclude(status="finished").exists()
