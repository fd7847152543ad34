"""Who gets what in the lobby and on the ladder, from a real site."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.accounts import make_tokens
from tests.support.phones import make_sessions
from tests.support.server import wait_for


@pytest.fixture(scope="module")
def people(site):
    names = ["lobby-ann", "lobby-bob"]
    clients = [site.client(token) for token in make_tokens(site, names)]
    return list(zip(clients, make_sessions(site, names), strict=True))


def new_table(client, **settings):
    answer = client.post("tables/", json={"seats": [None] * 4, **settings})
    assert answer.status_code == 201, answer.text
    return f"/tables/{answer.json()['id']}/"


def test_a_private_table_reaches_only_its_maker_and_nobody_fetches(site, phones, people):
    (ann, anns_session), (bob, bobs_session) = people
    anns, bobs, strangers = [
        phones.open("/tables/", session) for session in (anns_session, bobs_session, None)
    ]
    with connect(f"{site.ws_url}/ws/lobby/") as program:
        private = new_table(ann, private=True)
        public = new_table(bob)
        assert json.loads(program.recv(30)) == {"type": "changed"}
    wait_for(lambda: all(public in phone.regions["lobby"] for phone in phones.opened))
    assert private in anns.regions["own-tables"]
    assert public not in anns.regions["own-tables"]
    assert f'data-live-mine="table-{public.split("/")[2]} ' in bobs.regions["own-tables"]
    assert private not in json.dumps([bobs.heard, strangers.heard, anns.regions["lobby"]])
    assert [phone.fetches for phone in phones.opened] == [0, 0, 0]


def test_a_phone_that_was_away_is_sent_only_what_it_missed(phones, people):
    phone = phones.open("/tables/", unpacks=False)
    phones.run(phone.disconnect())
    phone.heard.clear()
    table = new_table(people[0][0])
    phones.run(phone.connect())
    assert {message["id"] for message in phone.heard} == {"lobby"}
    assert table in phone.text
    assert "gzip" not in phone.heard[0]


def test_a_worker_s_verdict_on_a_bot_reaches_its_author_s_ladder(site, phones, people):
    (ann, anns_session), (_, bobs_session) = people
    anns, bobs = [phones.open("/ladder/", session) for session in (anns_session, bobs_session)]
    with connect(f"{site.ws_url}/ws/ladder/") as program:
        sent = ann.post("bots/", data={"name": "Unsung"}, files={"source": ("bot.py", b"raise SystemExit")})
        assert sent.status_code == 201, sent.text
        assert json.loads(program.recv(30)) == {"type": "changed"}
    wait_for(lambda: "Rejected" in anns.regions["own-bots"])
    assert "Unsung" in anns.text
    assert "Unsung" not in bobs.text


@pytest.mark.parametrize(
    ("page", "code"),
    [
        ("", 4404),
        ("/rules/", 4404),
        ("/accounts/login/", 4404),
        ("/ladder/seasons/999/", 4404),
        (f"/ladder/seasons/{'9' * 30}/", 4404),
        ("/tables/%00", 4400),
        ("/tables/?" + "q" * 5000, 4413),
    ],
    ids=range(7),
)
def test_the_socket_refuses_what_is_no_live_page(site, page, code):
    with connect(f"{site.ws_url}/ws/pages/?page={page}") as socket, pytest.raises(ConnectionClosed):
        socket.recv(30)
    assert socket.close_code == code
