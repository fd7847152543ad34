"""Renaming, hiding, muting and suspending take effect wherever their subject is shown, and can be undone."""

import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.models import Act, User
from accounts.services.account import password_reset_path
from games.models import Match
from games.services.tables import stop_table
from tests.support.events import Night
from tests.support.server import PASSWORD
from tests.support.tables import Player

ONLINE = {"venue": "online", "rules": {"deals": [1]}}


def shown_in(client, word, routes):
    """Those of the routes whose answers hold the word."""
    answers = {route: client.get(route) for route in routes}
    assert {answer.status_code for answer in answers.values()} == {200}
    return [route for route, answer in answers.items() if word.casefold() in answer.text.casefold()]


def sign_in(client, name):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD})


def test_a_new_name_reaches_tables_matches_chat_and_events(mod, pair, run_jobs, client):
    ann, rex = pair
    rex.post("chat", {"text": "hello"})
    night = Night(ann.client, run_jobs).open("single_elimination", 0, **ONLINE)
    night.enter("rex", "bot:greedy")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    run_jobs()
    old = Player(rex.client)
    old.create(["rex", *["bot:greedy"] * 3])
    stop_table(old.table, "abandoned")
    run_jobs()
    routes = [f"tables/{table}/" for table in (ann.table, old.table, night.matches()[0]["table"])]
    routes += ["tables/", f"tables/{ann.table}/chat/", f"replays/{Match.objects.get().pk}/record/"]
    routes += [f"tournaments/{night.id}/{part}/" for part in ("entries", "standings", "audit")]
    routes = [f"/api/v1/{route}" for route in routes] + ["/tables/", f"/tournaments/{night.id}/entries/"]
    assert shown_in(ann.client, "Rude Word", routes) == routes

    act = mod.act("rename", user="rex", name="Polite")
    assert mod.act("rename", user="rex", name="Polite")["id"] == act["id"]
    assert shown_in(ann.client, "Rude Word", routes) == []
    assert shown_in(ann.client, "Polite", routes) == routes
    client.force_login(User.objects.get(username="rex"))
    assert "removed that name" in client.post("/account/", {"display_name": "RUDE W0RD"}).text

    hiding = mod.act("hide", user="rex")
    assert shown_in(ann.client, "Hidden player", routes) == routes
    mod.undo(act, 409)
    mod.undo(hiding)
    mod.undo(act)
    assert shown_in(ann.client, "Rude Word", routes) == routes


def test_a_removed_username_still_signs_its_owner_in_and_nobody_else_gets_it(mod, make_user, client):
    make_user("rudeword")
    act = mod.act("hide", user="rudeword")
    assert (
        "too like" in client.post("/accounts/signup/", {"username": "rudeword", "password1": PASSWORD}).text
    )
    assert sign_in(client, "rudeword").status_code == 302
    assert re.fullmatch(r"hidden-player-\d+", client.get("/api/v1/me/").json()["username"])
    mod.undo(act)
    assert client.get("/api/v1/me/").json()["name"] == "rudeword"


def test_a_hidden_line_goes_and_a_mute_holds_until_it_ends(mod, pair):
    ann, rex = pair
    line = rex.post("chat", {"text": "an insult"}).json()["id"]
    hiding = mod.act("hide", chat=line)
    assert ann.get("chat/").json()["results"] == []
    mod.undo(hiding)
    assert len(ann.get("chat/").json()["results"]) == 1

    mod.act("mute", 400, chat=line)
    mod.act("mute", chat=line, reason="Be kind", hours=2)
    refusal = rex.post("chat", {"text": "more"})
    assert (refusal.status_code, refusal.json()["code"]) == (403, "muted") and "Be kind" in refusal.text
    Act.objects.filter(action="mute").update(until=timezone.now() - timedelta(seconds=1))
    assert rex.post("chat", {"text": "sorry"}).status_code == 201
    mod.undo(mod.act("mute", user="rex", reason="Again"))
    assert rex.post("chat", {"text": "sorry"}).status_code == 201


def test_a_hidden_club_or_event_is_for_its_members_and_stays_hidden(mod, api, make_user, run_jobs):
    night = Night(api(make_user("dot")), run_jobs).open("single_elimination", 0, name="Vile Cup", **ONLINE)
    night.enter("dot", "bot:greedy")
    night.enter("bot:random", "bot:random")
    night.draw(1)
    run_jobs()
    match = night.matches()[0]
    lists = [
        "/api/v1/tournaments/",
        "/api/v1/tables/",
        f"/clubs/{night.club}/",
        f"/clubs/{night.club}/calendar.ics",
    ]
    pages = [
        f"/tournaments/{night.id}/",
        f"/api/v1/tournaments/{night.id}/",
        f"/api/v1/matches/{match['id']}/",
    ]
    assert len(shown_in(api(), "Vile", lists)) >= 3
    hiding = mod.act("hide", tournament=night.id)
    assert shown_in(api(), "Vile", lists) == []
    assert [api().get(page).status_code for page in pages] == [404] * 3
    night.do("patch", "", {"name": "Vile Again"}, 409)
    mod.undo(hiding)
    assert shown_in(api(), "Vile Cup", [*lists[:2], *pages[:2]]) == [*lists[:2], *pages[:2]]
    mod.act("rename", tournament=night.id, name="Spring Cup")
    night.do("patch", "", {"name": "vile cup"}, 400)

    hiding = mod.act("hide", club=night.club)
    assert api().get("/api/v1/clubs/").json()["results"] == []
    assert [api().get(page).status_code for page in pages] == [404] * 3
    night.send("patch", f"clubs/{night.club}/", {"is_public": True}, 409)
    mod.undo(hiding)
    assert api().get(f"/api/v1/clubs/{night.club}/").json()["name"] == "Club"


def test_a_clubs_person_is_renamed_in_their_events(mod, api, make_user, run_jobs):
    night = Night(api(make_user("dot")), run_jobs).open("swiss", 0)
    night.enter("Rude Word", "Bo")
    routes = [f"/api/v1/tournaments/{night.id}/{part}/" for part in ("entries", "audit")]
    person = night.do("get", "entries/")["results"][0]["people"][0]
    act = mod.act("hide", person=person)
    assert shown_in(night.client, "Rude Word", routes) == []
    mod.undo(act)
    assert shown_in(night.client, "Rude Word", routes) == routes


def test_a_suspension_holds_until_it_is_lifted(mod, pair, api, make_bot, client):
    ann, rex = pair
    account = User.objects.get(username="rex")
    bot = make_bot(account, "Rexbot")
    client.force_login(account)
    route = "/api/v1/users/rex/suspension/"
    assert mod.client.post(route).status_code == 400
    assert [mod.client.post(route, {"reason": "Abuse"}).status_code for _twice in range(2)] == [201, 201]
    assert Act.objects.count() == 1

    refusal = rex.get()
    assert (refusal.status_code, refusal.json()["code"]) == (401, "suspended") and "Abuse" in refusal.text
    assert ann.state["seats"][1]["stand_in"] == "left"
    assert client.get("/api/v1/me/").status_code == 401
    assert "Abuse" in client.get("/").text
    assert client.post("/tables/quick/").status_code == 403
    client.post("/accounts/signup/", {"username": "rex2", "password1": PASSWORD})
    assert not User.objects.filter(username="rex2").exists()
    elsewhere = Client()
    assert "Abuse" not in elsewhere.post("/accounts/login/", {"login": "rex", "password": "wrong"}).text
    assert "Abuse" in sign_in(elsewhere, "rex").text
    assert elsewhere.get("/api/v1/me/").status_code == 401
    assert shown_in(api(), "Rexbot", ["/api/v1/ladder/", "/ladder/"]) == []
    assert api().get(f"/api/v1/bots/{bot.pk}/").json()["status"] == "paused"
    assert ann.client.post("/api/v1/tables/", {"seats": ["ann", "rex", None, None]}).status_code == 400

    assert [mod.client.delete(route).status_code for _twice in range(2)] == [204, 204]
    assert rex.post("resume").json()["seats"][1]["stand_in"] is None
    assert len(shown_in(api(), "Rexbot", ["/api/v1/ladder/", "/ladder/"])) == 2
    assert client.get("/api/v1/me/").status_code == 401 and "Abuse" not in client.get("/").text
    assert sign_in(client, "rex").status_code == 302
    assert [line["action"] for line in mod.read("moderation/acts/")] == ["undo", "suspend"]


def test_a_reset_link_does_not_end_a_suspension(mod, make_user, client):
    link = password_reset_path(make_user("rex"))
    mod.act("suspend", user="rex", reason="Abuse")
    answer = client.post(
        client.get(link).url, {"password1": "another password", "password2": "another password"}
    )
    assert "Abuse" in answer.text and client.get("/api/v1/me/").status_code == 401


def test_a_suspended_guest_cannot_start_again_and_gets_their_account_back(mod, client):
    client.post("/tables/quick/")
    me = client.get("/api/v1/me/").json()
    act = mod.act("suspend", user=me["username"], reason="Abuse")
    assert client.get("/api/v1/me/").status_code == 401
    assert "Abuse" in client.post("/tables/quick/").text
    mod.undo(act)
    assert client.get("/api/v1/me/").json() == me


def test_emptying_a_new_name_does_not_bring_back_the_username_that_it_covered(mod, make_user, client):
    client.force_login(make_user("rudeword"))
    mod.act("rename", user="rudeword", name="Polite")
    for name in ("", "RudeWord"):
        assert "removed that name" in client.post("/account/", {"display_name": name}).text
    assert client.post("/account/", {"display_name": "Rex"}).status_code == 302


def test_a_suspension_is_lifted_by_the_username_that_it_was_made_with(mod, make_user):
    make_user("rudeword")
    route = "/api/v1/users/rudeword/suspension/"
    mod.client.post(route, {"reason": "Abuse"})
    mod.act("hide", user="rudeword")
    assert mod.client.delete(route).status_code == 204
    assert User.objects.get(former_username="rudeword").is_active


def test_a_moderator_cannot_rename_an_administrator_by_way_of_their_club(mod, api, make_user, run_jobs):
    boss = make_user("boss", is_staff=True)
    night = Night(api(boss), run_jobs).open("single_elimination", 0, **ONLINE)
    night.enter("boss", "bot:greedy")
    renaming = {"person": boss.people.get().pk, "name": "Pat"}
    mod.act("rename", 403, **renaming)
    own = night.client.post("/api/v1/moderation/acts/", {"action": "rename", **renaming}).json()
    mod.undo(own, 403)
    assert boss.people.get().name == "Pat" and Act.objects.get().undone_at is None


def test_hiding_someone_with_a_display_name_hides_their_username_too(mod, pair, client):
    ann, _rex = pair
    account = User.objects.get(username="rex")
    routes = [account.page_url, f"/api/v1/tables/{ann.table}/"]

    def showing():
        return [route for route in routes if re.search(r"\brex\b", client.get(route).text)]

    assert showing() == routes
    hiding = mod.act("hide", user="rex")
    assert showing() == []
    assert mod.act("hide", user="rex")["id"] == hiding["id"]
    mod.undo(hiding)
    assert showing() == routes
