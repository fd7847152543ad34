"""Two web processes on PostgreSQL and Redis: races, and what must hold across processes."""

import json
import signal
import time
from functools import partial

import httpx
import pytest
from redis import Redis
from websockets.sync.client import connect

from accounts import limits
from bots.limits import UPLOAD_BYTES
from tests.cluster.drill.faults import restart_redis_empty
from tests.release.stored import play_on
from tests.support.accounts import make_tokens
from tests.support.any_bots import numpy_bot
from tests.support.cluster import at_once
from tests.support.events import LOSS, WIN
from tests.support.server import wait_for
from tests.support.tables import move_for

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def people(cluster):
    """For each of four people, a client on each web process."""
    tokens = make_tokens(cluster, "wxyz")
    return [[cluster.client(token, port) for port in cluster.web_ports.values()] for token in tokens]


def seat_four(people, **settings):
    table = people[0][0].post("tables/", json={"seats": list("wxyz"), "pace": 0, **settings}).json()["id"]
    for clients in people[1:]:
        state = clients[1].post(f"tables/{table}/join/").json()
    mover = people[state["view"]["turn"]]
    return f"tables/{table}/", mover, mover[0].get(f"tables/{table}/").json()


def new_event(client, format, size):
    club = client.post("clubs/", json={"name": "Races"}).json()["id"]
    event = client.post("tournaments/", json={"club": club, "name": "Race", "format": format}).json()["id"]
    for number in range(size):
        client.post(f"tournaments/{event}/entries/", json={"players": [f"A{number}", f"B{number}"]})
    return f"tournaments/{event}/"


def test_an_embedded_sites_backup_plays_on_in_a_cluster(cluster):
    play_on(cluster)


def test_two_moves_at_one_seq(people):
    for _ in range(8):
        table, mover, state = seat_four(people)
        moves = [{"seq": state["seq"], "actions": [{"type": draw}]} for draw in ("take", "push")]
        answers = at_once(
            *(
                partial(client.post, f"{table}actions/", json=move)
                for client, move in zip(mover, moves, strict=True)
            )
        )
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        assert mover[0].get(table).json()["seq"] == state["seq"] + 1


def test_a_move_against_its_time_out(cluster, people):
    def race(delay):
        table, mover, state = seat_four(people, clock={"turn": 1, "bank": 0}, rules={"deals": [1]})
        time.sleep(max(state["clock"]["turn_left"] + delay, 0))
        move = {**move_for(state), "id": "mine"}
        return state, mover[1].post(f"{table}actions/", json=move).status_code

    for state, status in [race(delay) for delay in (-0.5, -0.05, -0.02, 0, 0.02, 0.5)]:
        entry = wait_for(
            partial(
                cluster.sql,
                "SELECT move_id FROM games_entry WHERE table_id = %s AND seq = %s",
                state["id"],
                state["seq"] + 1,
            )
        )
        assert (status, entry) in [(200, [("mine",)]), (409, [("",)])]


def test_two_draws_of_one_round(people):
    for _ in range(4):
        event = new_event(people[0][0], "swiss", 4)
        answers = at_once(
            *(partial(client.post, f"{event}rounds/", json={"number": 1}) for client in people[0] * 2)
        )
        assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
        assert people[0][0].get(f"{event}matches/").json()["count"] == 2


def test_two_results_feeding_one_bracket_match(people):
    director = people[0][0]
    for _ in range(4):
        event = new_event(director, "single_elimination", 4)
        director.post(f"{event}rounds/", json={"number": 1})
        *semis, final = director.get(f"{event}matches/").json()["results"]
        cards = zip(people[0], semis, (WIN, LOSS), strict=True)
        at_once(
            *(
                partial(client.put, f"matches/{semi['id']}/result/", json={"deals": card})
                for client, semi, card in cards
            )
        )
        look = partial(director.get, f"matches/{final['id']}/")
        wait_for(lambda look=look: look().json()["status"] == "ready")
        assert look().json()["sides"] == [semis[0]["sides"][0], semis[1]["sides"][1]]


def test_a_move_on_one_process_reaches_a_socket_behind_nginx(cluster, people):
    table, mover, state = seat_four(people)
    with connect(f"ws://127.0.0.1:{cluster.port}/ws/{table}") as socket:
        socket.recv(30)
        for client in mover:
            state = client.post(f"{table}actions/", json=move_for(state)).json()
            while json.loads(socket.recv(30))["seq"] < state["seq"]:
                pass


def test_nginx_passes_the_largest_bot_and_explains_what_it_will_not_pass(cluster):
    client = cluster.client(make_tokens(cluster, ["heavy"])[0])
    bot = numpy_bot(spare_bytes=UPLOAD_BYTES - 30_000)
    made = client.post("bots/", data={"name": "heavy"}, files={"source": ("bot.zip", bot)})
    assert client.delete(f"bots/{made.json()['id']}/").status_code == 204
    too_much = bytes(33 << 20)
    assert client.post("bots/", content=too_much).json()["code"] == "too_large"
    page = client.post(f"http://127.0.0.1:{cluster.port}/bots/new/", content=too_much)
    assert page.status_code == 413 and "That is too large" in page.text


def test_the_limit_on_signing_in_holds_across_processes(cluster):
    def guess(port):
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", verify=False) as browser:
            browser.get("/accounts/login/")
            form = {"login": "w", "password": "guess", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            return browser.post("/accounts/login/", data=form).status_code

    ports = list(cluster.web_ports.values()) * limits.SIGN_INS_PER_NAME_AND_ADDRESS
    assert [guess(port) for port in ports[: len(ports) // 2 + 2]][-3:] == [200, 429, 429]


def test_a_backup_of_the_running_cluster_opens_as_an_embedded_site(cluster, tmp_path, start_site):
    cluster.manage("backup", str(tmp_path / "backup.zip"))
    site = start_site(restore=tmp_path / "backup.zip")
    assert (
        site.client().get("tournaments/").json()["count"]
        == cluster.client().get("tournaments/").json()["count"]
    )


def test_a_busy_worker_outlives_a_restart_of_redis(cluster, people):
    table = people[0][0].post("tables/", json={"seats": ["bot:expert"] * 4, "pace": 0}).json()["id"]
    wait_for(lambda: people[0][0].get(f"tables/{table}/").json()["seq"] > 2, every=0.01)
    restart_redis_empty(cluster)
    wait_for(lambda: people[0][0].get(f"tables/{table}/").json()["scorecard"], timeout=60)
    with Redis.from_url(cluster.redis.url) as redis:  # polling would hide it if no web process listened again
        wait_for(lambda: len(redis.pubsub_channels("*specific*")) == len(cluster.web_ports))


def test_a_redis_that_hangs_stops_no_request_and_loses_no_match(cluster, people):
    client = people[0][0]
    redis = cluster.supervisor.children["redis"].process
    redis.send_signal(signal.SIGSTOP)
    try:
        body = {"seats": ["bot:greedy"] * 4, "pace": 0, "rules": {"deals": [1]}}
        table = client.post("tables/", json=body).json()["id"]
    finally:
        redis.send_signal(signal.SIGCONT)
    wait_for(lambda: client.get(f"tables/{table}/").json()["scorecard"])


def test_a_process_reports_while_postgres_is_down_and_drops_its_dead_connections(cluster, people):
    client = people[0][0]
    direct = f"http://127.0.0.1:{cluster.web_ports['web-1']}"
    at_once(*[partial(client.get, "tables/")] * 30)
    cluster.supervisor.stop("postgres")
    try:
        assert client.get(f"{direct}/readyz").json()["failing"] == ["database"]
        assert "pushtable_sockets" in client.get(f"{direct}/metrics").text
    finally:
        cluster.postgres.start(cluster.supervisor)
    assert {answer.status_code for answer in at_once(*[partial(client.get, "tables/")] * 30)} == {200}


def test_readiness_names_the_failing_part_and_logs_are_json(cluster):
    def readiness():
        return httpx.get(f"{cluster.url}/readyz", verify=False).json()["failing"]

    wait_for(lambda: readiness() == [])
    direct = f"http://127.0.0.1:{cluster.web_ports['web-1']}/metrics"
    assert "pushtable_move_seconds_bucket" in httpx.get(direct, verify=False).text
    assert httpx.get(f"{cluster.url}/metrics", verify=False).status_code == 403
    lines = [json.loads(line) for line in cluster.log.splitlines()]
    assert "api/v1/tables/<int:id>/actions/" in {line.get("route") for line in lines}
    assert not [
        line for line in lines if "traceback" in line and line["logger"].startswith(("django", "games"))
    ]
    cluster.supervisor.stop("redis")
    assert readiness() == ["redis"]


def test_with_no_web_process_the_proxy_keeps_the_error_shape(cluster):
    cluster.supervisor.stop(*cluster.web_ports)
    answer = cluster.client().get("tables/")
    assert (answer.status_code, answer.json()["code"], answer.headers["Retry-After"]) == (
        503,
        "unavailable",
        "2",
    )
    assert "try again by itself" in cluster.client().get(cluster.url).text
