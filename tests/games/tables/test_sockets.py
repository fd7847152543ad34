"""Sockets, leaks and restarts, against a real server."""

import contextlib
import json
import re
import sqlite3
from collections import Counter

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from engine.records import replay
from tests.support.leaks import cards_in
from tests.support.server import wait_for
from tests.support.tables import BOTS, is_own_turn, move_for

# The cards left at the end of a deal, which everyone is shown.
SUMMARY = re.compile(r'(?<="summary":) ?\{[^}]*\}')


def socket_to(site, table, token=None, query="", **headers):
    headers |= {"Authorization": f"Token {token}"} if token else {}
    return connect(f"{site.ws_url}/ws/tables/{table}/{query}", additional_headers=headers, max_queue=None)


def read_until(socket, done):
    messages = []
    while not messages or not done(messages[-1]):
        messages.append(json.loads(socket.recv(60)))
    return messages


def make_table(site, name):
    token = site.add_user(name)
    client = site.client(token)
    table = client.post("tables/", json={"seats": [name, *BOTS], "pace": 0}).json()["id"]
    return token, client, table


def own_turn(client, table):
    def look():
        state = client.get(f"tables/{table}/").json()
        return state if is_own_turn(state) or state["scorecard"] else None

    return wait_for(look, every=0.02)


def test_a_socket_plays_and_catches_up_without_gaps(site):
    token, client, table = make_table(site, "socketeer")
    state = own_turn(client, table)
    with socket_to(site, table, token) as socket:
        assert json.loads(socket.recv(30))["state"]["view"] == state["view"]
        for text in [
            "{",
            "[]",
            "[" * 5000,
            '{"type": []}',
            '{"seq": "x"}',
            '{"id": 1e999}',
            b"\xff",
            '{"seq": 0, "actions": [{}]}',
        ]:
            socket.send(text)
            error = read_until(socket, lambda message: message["type"] == "error")[-1]
            assert error["status"] in (400, 409) and error["detail"] and error["seq"] == state["seq"]
        socket.send(json.dumps(move_for(state)))
        heard = read_until(socket, lambda message: message["type"] == "update")
        assert [(one["type"], one["seq"] - state["seq"]) for one in heard[-2:]] == [("ack", 0), ("update", 1)]
    while len((state := own_turn(client, table))["sheet"]["deals"]) < 2:
        client.post(f"tables/{table}/actions/", json=move_for(state)).raise_for_status()
    with socket_to(site, table, query="?since=0") as socket:
        missed = read_until(socket, lambda message: message["state"])
        assert [message["seq"] for message in missed] == list(range(1, state["seq"] + 1))
        socket.send(json.dumps(move_for(state)))
        assert read_until(socket, lambda message: message["type"] == "error")[-1]["status"] == 403


@pytest.mark.parametrize(("texts", "code"), [(["x" * 20_000], 4413), (['{"type": "ping"}'] * 1500, 4429)])
def test_too_large_or_too_many_messages_close_the_socket(site, texts, code):
    _, _, table = make_table(site, f"flood{code}")
    with socket_to(site, table) as socket, pytest.raises(ConnectionClosed) as closed:
        with contextlib.suppress(ConnectionClosed):
            for text in texts:
                socket.send(text)
        read_until(socket, lambda message: False)
    assert closed.value.rcvd.code == code


def test_a_cookie_is_refused_from_a_foreign_origin_and_so_is_a_wrong_token(site):
    _, _, table = make_table(site, "origins")
    for headers in [
        {"Cookie": "sessionid=x", "Origin": "http://elsewhere.example"},
        {"Authorization": "Token no"},
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(site, table, **headers)
    with socket_to(site, table, Cookie="sessionid=x", Origin=site.url) as socket:
        assert json.loads(socket.recv(30))["type"] == "snapshot"


class Knowledge:
    """Which cards each seat, and a spectator, may have seen by each seq. Worked out from the record alone."""

    def __init__(self, record, moves):
        self.seen, self.ends, frames = {}, {}, []
        replay(record, lambda deal, action, events: frames.append(deal))
        frames, public, own, seq = iter(frames), set(), {}, 0
        for number, counts in enumerate(moves, 1):
            public, own = set(), {seat: set() for seat in (0, 1, 2, 3, None)}
            for count in [1, *counts]:
                for deal in (next(frames) for _ in range(count)):
                    public |= {deal.upcard, *(card for meld in deal.melds for card in meld.cards)}
                    for seat in range(4):
                        own[seat] |= set(deal.hands[seat])
                        public |= set(deal.hands[seat]) if deal.end else set()
                seq += 1
                self.seen[seq] = {seat: public | cards for seat, cards in own.items()}
            self.ends[number] = seq

    def allows(self, seat, seq):
        return self.seen[min(seq, max(self.seen))][seat]


def test_no_byte_sent_to_a_seat_or_a_spectator_holds_a_card_that_they_may_not_know(site):
    names = [f"leak{seat}" for seat in range(4)]
    tokens = dict(enumerate(map(site.add_user, names))) | {None: None}
    clients = {seat: site.client(token) for seat, token in tokens.items()}
    pages = {seat: httpx.Client(base_url=site.url, verify=False) for seat in tokens}
    for seat, name in enumerate(names):
        pages[seat].get("/accounts/login/")
        form = {
            "login": name,
            "password": "a long password",
            "csrfmiddlewaretoken": pages[seat].cookies["csrftoken"],
        }
        assert pages[seat].post("/accounts/login/", data=form).status_code == 302
    made = clients[0].post("tables/", json={"seats": names, "pace": 0, "rules": {"deals": [3, 1, 5]}})
    table = made.json()["id"]
    for seat in (1, 2, 3):
        clients[seat].post(f"tables/{table}/join/")
    sent, counts = [], [[], [], []]
    with contextlib.ExitStack() as stack:
        sockets = {seat: stack.enter_context(socket_to(site, table, token)) for seat, token in tokens.items()}
        while (state := clients[None].get(f"tables/{table}/").json())["status"] == "playing":
            seq, turn, deal = state["seq"], state["view"]["turn"], state["view"]["deal"]
            seat = [turn, (turn + 1) % 4, turn, None, (turn + 2) % 4][seq % 5]
            answers = everything_for(site, table, tokens[seat], clients[seat], pages[seat], seq, deal)
            sent += [(seat, *answer) for answer in answers]
            move = move_for(clients[turn].get(f"tables/{table}/").json())
            counts[deal - 1].append(len(move["actions"]))
            clients[turn].post(f"tables/{table}/actions/", json=move).raise_for_status()
        for seat, socket in sockets.items():
            heard = read_until(socket, lambda message: (message["state"] or {}).get("scorecard"))
            sent += [(seat, message["seq"], json.dumps(message)) for message in heard]
    record = clients[None].get(f"tables/{table}/record/").json()
    knowledge, checked = Knowledge(record, counts), Counter()
    for seat, seq, text in sent:
        for summary in SUMMARY.findall(text):
            assert knowledge.ends[json.loads(summary)["deal"]] <= seq
        cards = cards_in(SUMMARY.sub("", text))
        assert set(cards) <= knowledge.allows(seat, seq), (seat, seq, text)
        assert not any(deal["fairness"]["secret"] in text for deal in record["deals"])
        checked[seat] += len(cards)
    assert len(checked) == 5 and min(checked.values()) > 100


def everything_for(site, table, token, client, pages, seq, deal):
    """Each answer, with the seq that it speaks of."""
    record = client.get(f"tables/{table}/record/").json()
    assert len(record.pop("deals")) == deal - 1
    yield seq, json.dumps(record)
    for route in ("", f"broadcast/?deal={deal}", "chat/"):
        yield seq, client.get(f"tables/{table}/{route}").text
    for route, body in [
        ("options", {}),
        ("hint", {}),
        ("actions", {"seq": seq, "actions": [{"type": "open", "melds": []}]}),
    ]:
        yield seq, client.post(f"tables/{table}/{route}/", json=body).text
    for page in ("", "open-hands/"):
        yield seq, pages.get(f"/tables/{table}/{page}").text
    for query in ("", "?since=0"):
        with socket_to(site, table, token, query) as socket:
            for message in read_until(socket, lambda message: message["state"]):
                yield message["seq"], json.dumps(message)


def test_kill_9_of_everything_in_mid_deal_loses_no_acknowledged_move(start_site):
    site = start_site()
    _, client, table = make_table(site, "survivor")
    acknowledged, restarted = [], False
    while (state := own_turn(client, table))["status"] == "playing":
        move = {**move_for(state), "id": f"move{state['seq']}"}
        client.post(f"tables/{table}/actions/", json=move).raise_for_status()
        acknowledged += move["actions"]
        if state["view"]["deal"] >= 2 and state["view"]["phase"] == "play" and not restarted:
            site.kill()
            site.start()
            restarted = True
            assert client.post(f"tables/{table}/actions/", json=move).json()["seq"] > state["seq"]
    played, turn = [], [None]

    def note(deal, action, events):
        if action and turn[0] == 0:
            played.append(action.to_json())
        turn[0] = deal.turn

    replay(client.get(f"tables/{table}/record/").json(), note)
    assert restarted and played == acknowledged


def test_a_move_is_not_made_by_an_account_that_was_deactivated_with_no_hint(site):
    token, client, table = make_table(site, "deactivated")
    state = own_turn(client, table)
    with socket_to(site, table, token) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)
        with (
            contextlib.closing(sqlite3.connect(site.data / "pushtable.sqlite3", timeout=30)) as database,
            database,
        ):
            database.execute("UPDATE accounts_user SET is_active = 0 WHERE username = 'deactivated'")
        socket.send(json.dumps(move_for(state)))
        read_until(socket, lambda message: message["type"] == "ack")
    assert closed.value.rcvd.code == 4401
    assert site.client().get(f"tables/{table}/").json()["seq"] == state["seq"]
