"""Sending a bot to a competition, up to its deadline."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.models import Bot, Version
from tests.support.ladder_rows import add_version
from tournaments import tasks
from tournaments.models import Tournament


def delete_bot(contest, name, bot_name):
    bot = Bot.objects.get(name=bot_name)
    assert contest.api(contest.user(name)).delete(f"/api/v1/bots/{bot.pk}/").status_code == 204


def test_the_last_bot_to_pass_plays_and_a_rejected_one_leaves_it(contest):
    contest.begin()
    contest.submit("ann", verdict="rejected")
    assert contest.entry("ann")["status"] == "registered"
    assert (
        contest.do("patch", f"entries/{contest.entry('ann')['id']}/", {"status": "checked_in"}, 409)["code"]
        == "no_bot"
    )
    contest.submit("ann", "random")
    good = contest.submit("ann", "greedy")
    bad = contest.submit("ann", "broken", verdict="rejected")
    assert contest.playing() == [good["id"]]
    assert contest.entry("ann")["status"] == "checked_in"
    assert good["bot"] == f"ann-{contest.id}@3"
    assert contest.ask("ann", f"submissions/{bad['id']}/").json()["reason"] == "line 7"
    seen_by_director = contest.do("get", f"submissions/{bad['id']}/")
    assert (seen_by_director["reason"], seen_by_director["bot"]) == ("It crashed.", None)
    assert contest.ask("bob", f"submissions/{bad['id']}/").status_code == 404
    assert contest.ask("bob", "submissions/").json()["results"] == []


def test_a_bot_sent_in_time_is_waited_for_and_then_nothing_changes(contest):
    contest.begin()
    first = contest.submit("bob")
    contest.submit("ann", "random")
    assert contest.draw(1, 409)["code"] == "before_deadline"
    last = contest.submit("ann", verdict=None)
    contest.pass_deadline(hours=2)
    assert contest.submit("bob", "expert", 409)["code"] == "deadline_passed"
    assert contest.submit("bob", None, 409, bot=first["bot"])["code"] == "deadline_passed"
    assert Version.objects.filter(bot__owner=contest.user("bob")).count() == 1
    assert contest.draw(1, 409)["code"] == "being_checked"
    tasks.start_events()
    assert not contest.run_jobs("start_event")
    contest.check("accepted")
    tasks.start_events()
    contest.run_jobs("start_event")
    assert contest.status == "running"
    Version.objects.update(status="rejected")  # whatever the ladder makes of them later
    assert contest.playing() == [last["id"], first["id"]]


def test_with_no_deadline_the_first_draw_is_one(contest):
    contest.begin(starts_at=None)
    contest.submit("ann")
    contest.submit("bob")
    contest.draw(1, publish=False)
    contest.submit("cy", verdict=None)
    assert contest.draw(1, 409)["code"] == "being_checked"
    contest.check("accepted")
    contest.draw(1)
    assert len(contest.matches()) == 2
    contest.submit("ann", "expert", 409)


def test_a_classs_bot_is_hidden_from_others_until_its_author_lists_it(contest):
    contest.begin()
    ref = contest.submit("ann")["bot"]
    bot = Bot.objects.get(owner=contest.user("ann"))
    Bot.objects.filter(pk=bot.pk).update(playing=bot.latest)
    ann, bob = (contest.api(contest.user(name)) for name in ("ann", "bob"))
    complaint = {"bot": bot.pk, "reason": "Rude."}

    def is_public():
        listed = [row["id"] for row in bob.get("/api/v1/bots/").json()["results"]]
        cup = contest.send(
            "post",
            "tournaments/",
            {"club": contest.club, "name": "Cup", "format": "swiss", "venue": "online"},
        )
        seated = contest.client.post(
            f"/api/v1/tournaments/{cup['id']}/entries/", {"players": [f"bot:{ref}"] * 2}
        )
        return {
            bot.pk in listed,
            bob.get(f"/api/v1/bots/{bot.pk}/").status_code == 200,
            bob.get(f"/bots/{bot.pk}/").status_code == 200,
            seated.status_code == 201,
            Version.objects.on_ladder().filter(bot=bot).exists(),
            bob.post("/api/v1/reports/", complaint).status_code == 201,
            ann.post(f"/api/v1/bots/{bot.pk}/challenges/", {"opponent": "greedy"}).status_code == 201,
        }

    assert is_public() == {False}
    assert ann.patch(f"/api/v1/bots/{bot.pk}/", {"listed": True}).json()["listed"]
    assert is_public() == {True}
    assert not contest.submit("ann")["bot"].startswith(f"{bot.name}@")


def test_a_bots_page_says_that_a_competition_keeps_the_version_that_was_sent(contest):
    contest.begin()
    ref = contest.submit("ann", name="mine")["bot"]
    ann = contest.user("ann")
    route = f"/api/v1/bots/{add_version(ann).bot_id}/"
    assert [event["ref"] for event in contest.api(ann).get(route).json()["kept_in"]] == [ref]
    contest.submit("ann", None, bot="mine")
    assert contest.api(ann).get(route).json()["kept_in"] == []


def test_an_account_whose_name_no_bot_may_have_can_enter(contest):
    contest.begin()
    assert contest.submit("admin")["bot"] == f"bot-{contest.id}@1"


def test_only_ones_own_bot_can_be_chosen_and_choosing_twice_is_once(contest):
    contest.begin()
    first = contest.submit("ann", name="Mine")
    contest.submit("ann", "random", name="Mine")
    for name in ("Mine", "Mine@1", "greedy", "@", "Mine@99"):
        assert contest.submit("bob", None, 400, bot=name)["code"] == "unknown_bot"
    assert contest.submit("ann", None, bot="mine")["bot"] == "Mine@2"
    back = contest.submit("ann", None, bot=first["bot"])
    assert contest.submit("ann", None, bot=first["bot"])["id"] == back["id"]
    assert contest.playing() == [back["id"]]


def test_a_class_list_a_full_field_and_a_disqualification(contest):
    contest.begin(registration_open=False, capacity=2)
    contest.user("ann")
    contest.enter("ann")
    contest.enter("bot:greedy")
    assert [row["status"] for row in contest.do("get", "entries/")["results"]] == ["registered", "checked_in"]
    contest.submit("bob", status=403)
    contest.submit("ann")
    contest.do("patch", "", {"registration_open": True})
    contest.submit("bob")
    assert contest.entry("bob")["status"] == "waiting"
    contest.do("patch", f"entries/{contest.entry('ann')['id']}/", {"players": ["director"]}, 400)
    contest.do("patch", f"entries/{contest.entry('ann')['id']}/", {"status": "disqualified"})
    assert contest.entry("bob")["status"] == "checked_in"
    contest.submit("ann", status=403)


def test_deleting_a_bot_goes_back_before_the_deadline_and_withdraws_after_it(contest):
    contest.begin()
    older = contest.submit("ann", name="Older")
    contest.submit("ann", name="Newer")
    contest.submit("bob", name="Only")
    delete_bot(contest, "ann", "Newer")
    delete_bot(contest, "bob", "Only")
    assert contest.playing() == [older["id"]]
    assert contest.entry("bob")["status"] == "registered"
    contest.submit("ann", name="Newest", verdict=None)
    contest.pass_deadline()
    delete_bot(contest, "ann", "Newest")
    assert contest.entry("ann")["status"] == "withdrawn"


@pytest.mark.parametrize(
    "settings", [{"format": "mixer"}, {"format": "arena"}, {"venue": "online"}, {"series_matches": 201}]
)
def test_settings_that_make_no_sense_are_refused(contest, settings):
    usual = {"club": contest.club, "name": "Cup", "format": "swiss", "venue": "bots", "series_matches": 4}
    contest.send("post", "tournaments/", {**usual, **settings}, 400)


def test_running_it_again_keeps_the_rules_and_no_bot(contest):
    contest.begin(open_sources=True, series_matches=6)
    contest.submit("ann", share_source=True)
    copy = contest.do("post", "copy/", {"starts_at": "2100-01-01T10:00:00Z"})
    assert [copy[key] for key in ("venue", "series_matches", "open_sources", "auto_start")] == [
        "bots",
        6,
        True,
        True,
    ]
    assert not Tournament.objects.get(pk=copy["id"]).entries.exists()


def test_the_page_takes_a_bot_and_says_how_it_stands(contest, client):
    contest.begin()
    page = f"/tournaments/{contest.id}/"
    client.force_login(contest.user("ann"))

    def send(**fields):
        return client.post(f"{page}submit/", fields, follow=True).text

    assert "Choose either a file or one of your bots." in send()
    assert "Being checked" in send(source=SimpleUploadedFile("bot.py", b"greedy"))
    contest.check("accepted")
    contest.submit("ann", "broken", verdict="rejected")
    shown = client.get(page).text
    assert "Passed: this one plays" in shown and "line 7" in shown and "Replace your bot" in shown
    contest.pass_deadline()
    late = send(source=SimpleUploadedFile("bot.py", b"expert"))
    assert "no bot can be sent or changed" in late and "Replace your bot" not in late
    client.force_login(contest.user("bob"))
    assert "line 7" not in client.get(page).text + client.get(f"{page}entries/").text


def test_a_private_clubs_competition_is_closed_to_outsiders_and_an_ordinary_event_takes_no_bots(contest, api):
    contest.open("swiss", 0)
    assert contest.submit("ann", status=409)["code"] == "not_a_competition"
    contest.begin()
    assert api().post(f"/api/v1/tournaments/{contest.id}/submissions/", {"bot": "x"}).status_code == 401
    contest.send("patch", f"clubs/{contest.club}/", {"is_public": False})
    contest.submit("ann", status=404)
    assert contest.ask("ann", "sources/").status_code == 404
