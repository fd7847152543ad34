"""Mail, from the operator's EMAIL_URL to a real SMTP server on loopback that wants TLS and a password."""

import email
import email.policy
import re
import runpy
import socket
import ssl
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from deploy.settings import security

SECRET = "p@ss/w#rd 1"
SCHEMES = ["smtp+tls", "smtp+ssl"]
# aiosmtpd warns of its own attribute, and does not count TLS from the first byte as TLS.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Session.login_data", "ignore:Requiring AUTH while not requiring TLS"
)


class Mailbox:
    """What the server was sent."""

    def __init__(self):
        self.passwords = []
        self.messages = []

    def check(self, server, session, envelope, mechanism, given):
        self.passwords.append(given.password.decode())
        is_right = (given.login, given.password) == (b"club@example.org", SECRET.encode())
        return AuthResult(success=is_right, handled=False)

    async def handle_DATA(self, server, session, envelope):
        assert server.transport.get_extra_info("ssl_object")
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def mail_server(settings, monkeypatch, tmp_path, make_user):
    """Starts a server, points the site's real settings at it, and gives its mailbox."""
    make_user("zoë", email="zoe@example.org")
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    running = []

    def start(scheme, password=SECRET, signer=trusted, host="127.0.0.1", offers_tls=True):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        signer.issue_cert(host).configure_cert(context)
        tls = {"tls_context": context, "require_starttls": True}
        if scheme == "smtp+ssl" or not offers_tls:
            tls = {"ssl_context": context if offers_tls else None, "auth_require_tls": False}
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        box = Mailbox()
        server = Controller(
            box,
            "127.0.0.1",
            port,
            server_hostname="localhost",
            authenticator=box.check,
            auth_required=True,
            **tls,
        )
        server.start()
        running.append(server)
        monkeypatch.setenv(
            "EMAIL_URL", f"{scheme}://club%40example.org:{quote(password, safe='')}@127.0.0.1:{port}"
        )
        monkeypatch.setenv("EMAIL_FROM", "club@example.org")
        for name, value in runpy.run_path(security.__file__).items():
            if "EMAIL" in name:
                setattr(settings, name, value)
        return box

    yield start
    for server in running:
        server.stop()


def ask_for_a_link(client):
    return client.post("/accounts/password/reset/", {"email": "zoe@example.org"})


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_reset_link_arrives_and_works(scheme, mail_server, client):
    box = mail_server(scheme)
    assert ask_for_a_link(client).status_code == 302
    [message] = box.messages
    assert (message["From"], message["To"], box.passwords) == (
        "club@example.org",
        "zoe@example.org",
        [SECRET],
    )
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", message.get_content())[0]).url
    client.post(form, {"password1": "another password", "password2": "another password"})
    assert client.get("/api/v1/me/").json()["username"] == "zoë"


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_wrong_password_is_told_to_the_reader_and_logged_without_it(scheme, mail_server, client, caplog):
    box = mail_server(scheme, password="not-the-password")
    assert "could not be sent" in ask_for_a_link(client).text
    assert box.passwords and not box.messages
    assert "535" in caplog.text and "not-the-password" not in caplog.text


@pytest.mark.parametrize(
    ("scheme", "fault", "logged"),
    [
        *((scheme, {"signer": trustme.CA()}, "CERTIFICATE_VERIFY_FAILED") for scheme in SCHEMES),
        ("smtp+tls", {"host": "mail.example.org"}, "mismatch"),
        ("smtp+tls", {"offers_tls": False}, "STARTTLS"),
    ],
    ids=["untrusted", "untrusted from the first byte", "for another host", "no TLS"],
)
def test_a_server_that_cannot_be_trusted_never_gets_the_password(
    scheme, fault, logged, mail_server, client, caplog
):
    box = mail_server(scheme, **fault)
    assert "could not be sent" in ask_for_a_link(client).text
    assert (box.passwords, box.messages) == ([], [])
    assert logged in caplog.text
