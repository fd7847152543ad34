"""Signing up and in, tokens, and a person's own data."""

import re

import pytest
from django.core import mail
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import limits
from accounts.models import ApiToken, User
from accounts.services import account as services
from accounts.services import first_admin
from accounts.services.clubs import create_club
from accounts.services.members import invite
from tests.support.server import PASSWORD


def sign_in(client, password=PASSWORD):
    return client.post("/accounts/login/", {"login": "ann", "password": password})


def test_sign_up_then_make_use_and_revoke_a_token(client, api):
    assert client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD}).status_code == 302
    token = re.search(r'value="([0-9a-f]{64})"', client.post("/account/tokens/", {"name": "laptop"}).text)[1]
    assert token not in str(list(ApiToken.objects.values()))
    script = api()
    script.credentials(HTTP_AUTHORIZATION=f"Token {token}")
    assert script.get("/api/v1/me/").json()["username"] == "ann"
    client.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert script.get("/api/v1/me/").status_code == 401


def test_guessing_a_password_is_limited(client, make_user):
    make_user("ann")
    answers = [sign_in(client, "wrong") for _ in range(limits.SIGN_INS_PER_NAME_AND_ADDRESS + 1)]
    assert (answers[-2].status_code, answers[-1].status_code) == (200, 429) and answers[-1]["Retry-After"]


def test_the_first_administrators_link_works_once(client, db):
    link, form = first_admin.link(), {"username": "boss", "password": PASSWORD}
    assert client.post(f"{link[:-3]}xx/", form).status_code == 404
    assert client.post(link, form).status_code == 302
    assert User.objects.get().is_staff and first_admin.link() is None
    assert client.post(link, {**form, "username": "second"}).status_code == 404


@pytest.mark.parametrize("by_email", [True, False])
def test_a_password_is_reset_by_email_or_by_an_administrators_link(client, make_user, settings, by_email):
    user, settings.SENDS_EMAIL = make_user("ann", email="ann@example.org"), by_email
    assert ("Ask its administrator" in client.get("/accounts/password/reset/").text) != by_email
    if by_email:
        client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    link = (
        re.search(r"/accounts/password/reset/key/\S+", mail.outbox[0].body)[0]
        if by_email
        else services.password_reset_path(user)
    )
    client.post(client.get(link).url, {"password1": "another password", "password2": "another password"})
    assert client.get("/account/").status_code == 200
    client.logout()
    assert sign_in(client, "another password").status_code == 302
    assert "has been used" in client.get(link).text


def test_a_reset_link_reaches_an_address_typed_in_capitals_and_names_the_real_site(
    client, make_user, settings
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://push.example.org", ["*"]
    client.force_login(make_user("ann"))
    client.post("/account/", {"email": "Ann@Example.org"})
    client.logout()
    client.post("/accounts/password/reset/", {"email": "Ann@Example.org"}, HTTP_HOST="elsewhere.example")
    assert "https://push.example.org/accounts/password/reset/key/" in mail.outbox[0].body


@pytest.mark.parametrize(
    ("name", "made"), [("bo", True), ("ÉMILE", False), ("émile", False), ("x" * 41, False), ("a b", False)]
)
def test_a_username_is_short_and_unlike_any_other_but_an_address_may_be_shared(client, db, name, made):
    def sign_up(name):
        client.logout()
        form = {"username": name, "password1": PASSWORD, "email": "home@example.org"}
        return client.post("/accounts/signup/", form).status_code == 302

    assert sign_up("Émile") and sign_up(name) == made


def test_guessing_is_limited_where_a_password_is_changed(client, make_user):
    client.force_login(make_user("ann"))
    form = {"oldpassword": PASSWORD, "password1": "another password", "password2": "another password"}
    assert client.post("/accounts/password/change/", form).url == "/account/"
    tries = range(limits.SIGN_INS_PER_NAME_AND_ADDRESS + 1)
    assert [client.post("/accounts/password/change/", form).status_code for _ in tries][-2:] == [200, 429]


def test_the_only_administrator_stays_so_that_the_first_link_stays_spent(client, make_user):
    client.force_login(make_user("boss", is_staff=True))
    assert "only administrator" in client.post("/account/delete/", {"password": PASSWORD}, follow=True).text
    make_user("deputy", is_staff=True)
    client.post("/account/delete/", {"password": PASSWORD})
    assert User.objects.get().username == "deputy"


def test_a_revoked_token_no_longer_acts_on_a_socket_that_it_opened(site):
    token = site.add_user("revoked")
    table = site.client(token).post("tables/", json={"seats": ["revoked", None, None, None]}).json()["id"]
    headers = {"Authorization": f"Token {token}"}
    with connect(f"{site.ws_url}/ws/tables/{table}/", additional_headers=headers) as socket:
        socket.recv(30)
        site.python(
            "from accounts.models import ApiToken as T; T.objects.filter(user__username='revoked').delete()"
        )
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.send('{"type": "ping"}')
            while "pong" not in socket.recv(30):
                pass


def test_export_and_delete(client, make_user, run_jobs):
    client.force_login(make_user("ann"))
    table = client.post("/tables/quick/").url
    assert set(client.get("/account/export/").json()) == {
        "account",
        "clubs",
        "matches",
        "chat",
        "bots",
        "tournaments",
        "people",
        "claims",
    }
    client.post("/account/delete/", {"password": "wrong"})
    assert User.objects.exists()
    client.post("/account/delete/", {"password": PASSWORD})
    assert not User.objects.exists()
    assert client.get(f"/api/v1{table}").json()["seats"][0]["name"] == "Former player"


@pytest.mark.parametrize("username", ["\u3164", "ann\u3164", "ann\u2060", "\uffa0ann"], ids=ascii)
def test_a_new_username_holds_nothing_invisible(username, client, db):
    answer = client.post("/accounts/signup/", {"username": username, "password1": PASSWORD})
    assert "invisible" in answer.text
    assert not User.objects.exists()


def test_an_old_username_with_an_invisible_character_still_signs_in(client, db):
    old = User(username="ann\u3164")
    old.set_password(PASSWORD)
    old.save()
    assert client.post("/accounts/login/", {"login": old.username, "password": PASSWORD}).status_code == 302


def test_no_other_name_is_invisible(client, make_user, api):
    ann = make_user("ann")
    link = invite(ann, create_club(ann, name="Owls")).get_absolute_url()
    assert "cannot be empty" in client.post(link, {"name": "\u200e\u2060"}).text
    client.force_login(ann)
    client.post("/account/", {"display_name": "\u3164"})
    client.post("/account/tokens/", {"name": "\u2800"})
    assert (User.objects.get().name, ann.tokens.get().name) == ("ann", "Token")
    assert api(ann).post("/api/v1/clubs/", {"name": "\u2060"}).status_code == 400
