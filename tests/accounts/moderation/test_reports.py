"""Reporting, the queue, and who may do what."""

import pytest

from accounts import limits
from accounts.models import Act, Report, User
from accounts.services.account import delete_account
from accounts.services.clubs import create_club
from tests.support.events import Night

REPORTS = "/api/v1/reports/"


def test_each_kind_is_reported_from_where_it_is_seen_and_reaches_the_queue(
    api, mod, pair, make_bot, client, run_jobs
):
    ann, rex = pair
    author = User.objects.get(username="rex")
    night = Night(rex.client, run_jobs).open("swiss", 1)
    bot = make_bot(author, "Nasty")
    ann.post("chat", {"text": "good luck"})
    line = rex.post("chat", {"text": "<b>an insult</b>"}).json()["id"]
    person = night.send("get", f"clubs/{night.club}/people/")["results"][0]["id"]
    subjects = {"user": "rex", "name": "REX", "chat": line, "bot": bot.pk, "club": night.club}
    subjects |= {"tournament": night.id, "person": person}
    for key, value in subjects.items():
        for _twice in range(2):
            assert ann.client.post(REPORTS, {key: value, "reason": f"bad {key}"}).status_code == 201
    listed = mod.read("reports/?status=open")
    assert [one["reason"] for one in listed] == [f"bad {key}" for key in subjects]
    facts = mod.client.get(f"{REPORTS}{listed[2]['id']}/").json()["facts"]
    assert [(fact["text"], fact["marked"]) for fact in facts[1:]] == [
        ("good luck", False),
        ("<b>an insult</b>", True),
    ]

    seen_at = {
        f"/report/user/{author.pk}/": [f"/players/{author.pk}/", f"/tables/{ann.table}/"],
        f"/report/bot/{bot.pk}/": [f"/bots/{bot.pk}/"],
        f"/report/club/{night.club}/": [f"/clubs/{night.club}/"],
        f"/report/tournament/{night.id}/": [f"/tournaments/{night.id}/"],
    }
    for form, pages in seen_at.items():
        assert all(f'href="{form}"' in client.get(page).text for page in pages), form
        assert "Thank you" in client.post(form, {"reason": "from a visitor"}, follow=True).text
    client.force_login(author)
    assert f'href="/report/person/{person}/"' in client.get(f"/people/{person}/").text
    client.force_login(User.objects.get(username="maud"))
    assert "6 to review" in client.get("/moderation/").text
    for report in Report.objects.all():
        page = client.get(report.get_absolute_url()).text
        assert report.reason in page and "<b>" not in page


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"reason": "x"}, 400),
        ({"user": "rex", "club": 1, "reason": "x"}, 400),
        ({"user": "rex"}, 400),
        ({"user": "rex", "reason": "\u200b"}, 400),
        ({"user": "rex", "reason": "x" * 501}, 400),
        ({"user": "ann", "reason": "x"}, 400),
        ({"user": "nobody", "reason": "x"}, 404),
        ({"chat": 99, "reason": "x"}, 404),
    ],
)
def test_a_bad_report_is_refused(api, make_user, body, status):
    make_user("rex")
    assert api(make_user("ann")).post(REPORTS, body).status_code == status
    assert not Report.objects.exists()


def test_reporting_shows_nothing_that_the_reporter_could_not_see(api, make_user, pair, client):
    ann, _rex = pair
    line = ann.post("chat", {"text": "for the players"}).json()["id"]
    club = create_club(User.objects.get(username="ann"), name="Secret", is_public=False)
    outsider = api(make_user("eve"))
    for kind, subject in (("chat", line), ("club", club.pk)):
        assert outsider.post(REPORTS, {kind: subject, "reason": "x"}).status_code == 404
        assert client.get(f"/report/{kind}/{subject}/").status_code == 404


def test_reports_are_limited(api, make_user):
    make_user("rex")
    ann = api(make_user("ann"))
    tries = range(limits.REPORTS_PER_HOUR + 1)
    assert [ann.post(REPORTS, {"user": "rex", "reason": f"no. {n}"}).status_code for n in tries][-2:] == [
        201,
        429,
    ]


def test_only_moderators_moderate_and_only_administrators_moderate_them(api, mod, make_user, client):
    rex = make_user("rex")
    boss = api(make_user("boss", is_staff=True))
    for route in ("reports/", "reports/1/", "moderation/acts/", "moderation/invitations/"):
        assert [api(user).get(f"/api/v1/{route}").status_code for user in (None, rex)] == [401, 403]
    for route in (
        "users/maud/suspension/",
        "users/rex/moderator/",
        "moderation/acts/",
        "moderation/acts/1/undo/",
    ):
        assert api(rex).post(f"/api/v1/{route}", {"reason": "x"}).status_code == 403
    client.force_login(rex)
    for page in ("", "log/", "invitations/", f"user/{rex.pk}/", "log/1/undo/"):
        assert client.post(f"/moderation/{page}", {"action": "appoint"}).status_code == 403
    for name in ("boss", "maud"):
        mod.act("suspend", 403, user=name, reason="x")
    assert boss.post("/api/v1/users/boss/suspension/", {"reason": "x"}).status_code == 403
    assert mod.client.post("/api/v1/users/rex/moderator/").status_code == 403

    assert boss.post("/api/v1/users/rex/moderator/").status_code == 201
    assert api(rex).get("/api/v1/me/").json()["is_moderator"]
    mute = boss.post("/api/v1/moderation/acts/", {"action": "mute", "user": "maud", "reason": "x"}).json()
    mod.undo(mute, 403)
    boss.delete("/api/v1/users/rex/moderator/")
    assert api(rex).get(REPORTS).status_code == 403
    api(rex).post(REPORTS, {"user": "maud", "reason": "unfair"})
    assert (len(mod.read("reports/")), boss.get(REPORTS).json()["count"]) == (0, 1)


def test_dismissing_is_logged_and_can_be_undone(mod, pair):
    pair[0].client.post(REPORTS, {"user": "rex", "reason": "won"})
    dismissal = mod.act("dismiss", user="rex")
    mod.act("dismiss", 409, user="rex")
    assert mod.read("reports/")[0]["status"] == "dismissed"
    mod.undo(dismissal)
    mod.undo(dismissal)
    assert mod.read("reports/")[0]["status"] == "open"
    assert [(line["action"], line["moderator"]) for line in mod.read("moderation/acts/")] == [
        ("undo", "maud"),
        ("dismiss", "maud"),
    ]


def test_a_deleted_account_leaves_the_log_and_the_queue(mod, pair):
    ann, rex = pair
    mod.act("hide", chat=rex.post("chat", {"text": "an insult"}).json()["id"])
    mod.act("rename", user="rex", name="Polite")
    ann.client.post(REPORTS, {"user": "rex", "reason": "again"})
    delete_account(User.objects.get(username="rex"))
    log = str(mod.read("moderation/acts/"))
    assert Act.objects.count() == 2 and not Report.objects.exists()
    assert not any(word in log for word in ("Rude", "Polite", "insult", "rex"))


@pytest.mark.parametrize("office", ["is_staff", "is_moderator"])
def test_a_suspended_officer_is_still_beyond_a_moderator(api, mod, make_user, office):
    make_user("rex", **{office: True})
    route = "/api/v1/users/rex/suspension/"
    boss = api(make_user("boss", is_staff=True))
    boss.post(route, {"reason": "x"})
    assert mod.client.delete(route).status_code == 403
    mod.act("hide", 403, user="rex")
    assert boss.delete(route).status_code == 204


@pytest.mark.parametrize("subject", ["chat", "user"])
def test_a_private_tables_chat_is_shown_only_once_someone_there_complains(mod, pair, client, subject):
    ann, rex = pair
    rex.table = ann.create(["ann", "rex", "bot:greedy", "bot:greedy"], private=True)["id"]
    rex.post("join")
    line = rex.post("chat", {"text": "between us"}).json()["id"]
    pages = [f"/moderation/chat/{line}/", f"/moderation/user/{User.objects.get(username='rex').pk}/"]
    client.force_login(User.objects.get(username="maud"))
    mod.client.post(REPORTS, {"user": "rex", "reason": "curious"})
    assert ["between us" in client.get(page).text for page in pages] == [False, False]
    ann.client.post(REPORTS, {subject: line if subject == "chat" else "rex", "reason": "rude"})
    assert ["between us" in client.get(page).text for page in pages] == [True, True]
