"""A disk that is nearly full, and one that is full, as each kind of user meets it."""

import contextlib
import json

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.db import database_sync_to_async
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection, transaction
from django.test import Client

from accounts.models import ApiToken, Club
from core import disk
from core.jobs import SCORING, enqueue
from core.jobs.kinds import KINDS
from core.jobs.task import job
from core.jobs.worker import run_job
from core.live.sockets import why_try_later
from games.services import chat, tables
from tests.release.stored import RELEASES
from tests.support.commands import dump_of, run, with_cache_of, with_room_for
from tests.support.events import Night

SAID = "disk is full"
REFUSE_WRITES = """
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE 'could not extend file: No space left on device' USING ERRCODE = 'disk_full'; END $$;
CREATE TRIGGER refuse BEFORE INSERT ON accounts_club EXECUTE FUNCTION refuse();
CREATE TRIGGER refuse BEFORE INSERT OR UPDATE ON django_session EXECUTE FUNCTION refuse();
"""
# A database with no room to grow may still have some in the page that a row would go to.
OUTGROW = """
CREATE TRIGGER outgrow_{0} BEFORE {1} ON {2} BEGIN INSERT INTO ballast VALUES (zeroblob(50000000)); END
"""


@pytest.fixture(autouse=True)
def _forget_refusals(monkeypatch):
    monkeypatch.setattr(disk, "_full_until", 0)
    monkeypatch.setattr(disk, "REMEMBERED_SECONDS", 3600)


@contextlib.contextmanager
def no_room():
    """The database itself refuses a new club or session, with the error that it has for a full disk."""
    if connection.vendor == "sqlite":
        writes = [("INSERT", "accounts_club"), ("INSERT", "django_session"), ("UPDATE", "django_session")]
        fill = ["CREATE TABLE ballast (bytes)", *(OUTGROW.format(n, *on) for n, on in enumerate(writes))]
        fill.append("PRAGMA max_page_count = 1")  # which it takes to mean as many as it has
        clear = ["PRAGMA max_page_count = 1000000000", *(f"DROP TRIGGER outgrow_{n}" for n in range(3))]
        clear.append("DROP TABLE ballast")
    else:
        fill, clear = [REFUSE_WRITES], ["DROP FUNCTION refuse CASCADE"]
    for statement in fill:
        connection.cursor().execute(statement)
    try:
        yield
    finally:
        for statement in clear:
            connection.cursor().execute(statement)


def add_club(*args, **kwargs):
    with transaction.atomic(), transaction.atomic():
        Club.objects.create(name="Club")


def test_pages_the_api_and_readiness_name_it_and_all_works_again_with_room(
    transactional_db, api, make_user, client, monkeypatch
):
    ann = make_user("ann")
    program = api(ann)
    client.force_login(ann)
    assert "disk" not in client.get("/readyz").json()["failing"]
    with no_room():
        answer = program.post("/api/v1/clubs/", {"name": "Club"})
        assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (503, "disk_full", "5")
        page = Client().post("/accounts/login/", {"login": "ann", "password": "a long password"})
        assert page.status_code == 503 and SAID in page.text
        ready = client.get("/readyz")
        assert ready.status_code == 503 and "disk" in ready.json()["failing"]
        assert client.get("/clubs/").status_code == 200

        # The session is saved on the way out, after the view, and Django hides why that failed.
        monkeypatch.setattr("django.conf.settings.SESSION_SAVE_EVERY_REQUEST", True)
        assert SAID in client.get("/clubs/").text
        monkeypatch.setattr(SessionStore, "save", add_club)
        client.raise_request_exception = False
        assert SAID in client.get("/clubs/").text
    assert program.post("/api/v1/clubs/", {"name": "Club"}).status_code == 201


def test_a_job_waits_for_room_and_loses_no_attempt(transactional_db):
    job("add_club", queue=SCORING, attempts=1)(add_club)
    try:
        row = enqueue("add_club", 1, delay=60)
        with no_room():
            run_job(row.pk)
            with pytest.raises(OperationalError) as full:
                add_club()
        row.refresh_from_db()
        assert (row.status, row.attempts) == ("queued", 0)
        run_job(row.pk)
    finally:
        del KINDS["add_club"]
    assert Club.objects.count() == 1
    assert SAID in why_try_later(full.value) and SAID not in why_try_later(OperationalError("refused"))


@pytest.mark.asyncio
async def test_a_tables_socket_names_it_and_stays_open(transactional_db, make_user, monkeypatch):
    from deploy.asgi import application

    def sit_down():
        ann = make_user("ann")
        table = tables.create_table([tables.Place(ann), *[tables.Place()] * 3], ann)
        return table.pk, ApiToken.issue(ann, "test")

    def say_with_no_room(*args, **kwargs):
        with no_room():
            add_club()

    async def answer_to(message):
        await socket.send_input({"type": "websocket.receive", "text": json.dumps({**message, "id": "mine"})})
        while True:
            heard = json.loads((await socket.receive_output(60)).get("text", "{}"))
            if heard.get("id") == "mine":
                return heard

    table, token = await database_sync_to_async(sit_down)()
    monkeypatch.setattr(chat, "say", say_with_no_room)
    headers = [(b"authorization", f"Token {token}".encode())]
    scope = {"type": "websocket", "path": f"/ws/tables/{table}/", "query_string": b"", "headers": headers}
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    refusal = await answer_to({"type": "chat", "text": "Hello"})
    assert (refusal["status"], refusal["code"]) == (503, "disk_full")
    assert (await answer_to({"type": "ping"}))["type"] == "pong"
    await socket.send_input({"type": "websocket.disconnect"})
    await socket.wait(60)


@pytest.mark.parametrize(
    ("megabytes", "said"), [(501, None), (499, "only <bdi>499.0\xa0MB</bdi> left"), (0, SAID)]
)
def test_the_administrator_and_the_director_are_warned_and_nobody_else(
    api, make_user, client, run_jobs, monkeypatch, megabytes, said
):
    director = make_user("dora")
    event = Night(api(director), run_jobs).open("swiss", 0).id
    monkeypatch.setattr(disk, "free_bytes", lambda: megabytes << 20)
    client.force_login(director)
    assert "disk" not in client.get("/").text
    pages = [client.get(f"/tournaments/{event}/desk/").text]
    client.force_login(make_user("boss", is_staff=True))
    pages += [client.get(path).text for path in ("/", "/staff/", "/staff/backups/")]
    assert all(said in page if said else "site's disk" not in page for page in pages)
    assert ("disk" in client.get("/readyz").json()["failing"]) == (megabytes == 0)
    assert "pushtable_disk_free_bytes" in client.get("/metrics").text


@pytest.mark.slow
def test_a_restore_with_no_room_blames_the_disk_and_leaves_nothing(tmp_path):
    first = with_cache_of(150) + with_room_for(100_000)  # enough for the tables, but not their rows
    said = run(tmp_path, "restore", RELEASES[1] / "backup.zip", first=first).stderr
    assert SAID in said and "archive is sound" in said and "Traceback" not in said
    assert dump_of(tmp_path) == []
