"""What an operator can turn off, and what links and resets do to guests and tokens."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from accounts.services import first_admin
from accounts.services.account import password_reset_path
from accounts.services.clubs import create_club
from accounts.services.members import invite
from tests.support.server import PASSWORD

NEW = {"password1": "another password", "password2": "another password"}


def sign_up(client, name):
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return User.objects.filter(username=name).exists()


def who(client):
    return client.get("/api/v1/me/").json().get("id")


@pytest.fixture
def guest(client, db):
    client.post("/tables/quick/")
    return User.objects.get()


def test_sign_up_by_invitation(settings, api, make_user, guest, client):
    settings.INVITATION_ONLY = True
    boss = make_user("boss", is_staff=True)
    first = Client()
    second = Client()
    assert "by invitation" in first.get("/accounts/signup/").text
    assert "/accounts/signup/" not in first.get("/accounts/login/").text + first.get("/bots/new/").text
    assert not sign_up(first, "ann")
    keeping = {"username": "gus", "password": PASSWORD}
    assert "Keep my account" not in client.get("/account/").text
    assert client.post("/account/keep/", keeping).status_code == 403

    link = api(boss).post("/api/v1/moderation/invitations/", {"note": "Ann"}).json()["url"]
    assert [one.get(link).url for one in (first, second)] == ["/accounts/signup/"] * 2
    assert sign_up(first, "ann")
    assert not sign_up(second, "bo")
    assert second.get(link).status_code == 404

    to_club = invite(boss, create_club(boss, name="Owls")).get_absolute_url()
    second.get(to_club)
    assert sign_up(second, "bo")
    client.get(to_club)
    client.post("/account/keep/", keeping)
    assert User.objects.get(pk=guest.pk).username == "gus"


def test_with_guests_off_no_page_offers_to_make_one(settings, api, make_user, client):
    settings.GUESTS = False
    ann = make_user("ann")
    club = create_club(ann, name="Owls")
    table = api(ann).post("/api/v1/tables/", {"seats": ["ann", None, None, None]}).json()["url"]
    event = {"club": club.pk, "name": "Cup", "format": "mixer", "registration_open": True}
    register = f"/tournaments/{api(ann).post('/api/v1/tournaments/', event).json()['id']}/register/"
    to_club = invite(ann, club).get_absolute_url()
    for page in ("/", "/tables/", "/tables/new/", "/learn/", table, register, to_club):
        text = client.get(page).text
        assert "Make an account" in text, page
        offers = (
            "Play against bots",
            "Make the table",
            "Deal me in",
            "Sit here",
            "Your name",
            "just your name",
        )
        assert [offer for offer in offers if offer in text] == [], page
    for form in ("/tables/quick/", "/learn/", f"{table}seats/", to_club):
        assert "has no guests" in client.post(form, {"name": "Gus", "act": "sit"}).text
    assert User.objects.count() == 1


def test_with_uploads_off_none_is_offered_or_taken(settings, api, make_user, client):
    settings.UPLOADS = False
    ann = make_user("ann")
    client.force_login(ann)
    assert all('href="/bots/new/"' not in client.get(page).text for page in ("/", "/ladder/"))
    page = client.get("/bots/new/").text
    assert "turned them off" in page and 'type="file"' not in page
    body = {"name": "mine", "source": SimpleUploadedFile("bot.py", b"pass")}
    assert api(ann).post("/api/v1/bots/", body, format="multipart").json()["code"] == "uploads_off"


def test_a_guest_who_resets_anothers_password_stays_themselves(guest, client, make_user):
    ann = make_user("ann")
    form = client.get(password_reset_path(ann)).url
    assert "You will stay so" in client.get(form).text
    assert "still the guest" in client.post(form, NEW, follow=True).text
    assert who(client) == guest.pk
    assert User.objects.get(pk=ann.pk).check_password(NEW["password1"])


def test_a_guest_who_opens_the_administrators_link_becomes_it(guest, client):
    link = first_admin.link()
    assert "keeps its matches" in client.get(link).text
    client.post(link, {"username": "boss", "password": PASSWORD})
    assert who(client) == guest.pk == User.objects.get(is_staff=True, is_guest=False).pk


def test_no_other_form_signs_a_guest_in_as_someone_else(guest, client, make_user):
    make_user("ann", is_staff=True)
    sent = {"login": "ann", "username": "ann", "password": PASSWORD}
    for page in ("/accounts/login/", "/admin/login/"):
        client.post(page, sent)
    assert not sign_up(client, "bo")
    assert "cannot sign in again" in client.get("/accounts/logout/").text
    assert who(client) == guest.pk


@pytest.mark.parametrize(
    ("way", "revoked"),
    [
        ("link", True),
        ("link as a guest", True),
        ("command", True),
        ("change", True),
        ("change, keeping them", False),
    ],
)
def test_a_new_password_revokes_tokens(way, revoked, client, make_user, api, monkeypatch):
    ann = make_user("ann")
    script = api(ann)
    if way == "link as a guest":
        client.post("/tables/quick/")
    if way.startswith("link"):
        assert (
            "token is revoked" in client.post(client.get(password_reset_path(ann)).url, NEW, follow=True).text
        )
    elif way == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW["password1"])
        assert "token is revoked" in call_command("changepassword", "ann")
    else:
        client.force_login(ann)
        assert "Revoke my API tokens too" in client.get("/accounts/password/change/").text
        choice = {"revoke_tokens": "on"} if revoked else {}
        client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW, **choice})
    assert User.objects.get(pk=ann.pk).check_password(NEW["password1"])
    assert script.get("/api/v1/me/").status_code == (401 if revoked else 200)
