"""`pushtable up`, as an organizer meets it."""

import contextlib
import re
import socket
import sqlite3
import zipfile

import httpx
import pytest
from django.core.management import get_commands

from bots.limits import UPLOAD_BYTES
from core.body_limit import MOST_BYTES
from deploy import django_cli
from deploy.launch.network import free_port
from tests.support.commands import run
from tests.support.server import ROOT, command_of, is_alive, wait_for


def test_it_restarts_a_dead_worker_keeps_its_key_and_leaves_nothing_after_ctrl_c(start_site):
    site = start_site("--workers", "1", "--demo", first_start=True)
    wait_for(lambda: "Ctrl-C" in site.log)
    assert httpx.get(re.search(r"http\S+/setup/\S+", site.log)[0], verify=False).status_code == 200
    assert site.client().get("tournaments/").json()["results"][0]["status"] == "running"
    assert "already being served" in run(site.data, "up", "--port", "1").stderr

    [worker] = [process for process in site.processes() if "scoring,live" in command_of(process)]
    worker.kill()
    client = site.client(site.add_user("ann"))
    table = client.post("tables/", json={"seats": ["bot:greedy"] * 4, "pace": 0}).json()["id"]
    wait_for(lambda: client.get(f"tables/{table}/").json()["scorecard"])

    processes = site.processes()
    key = (site.data / "secret-key").read_text()
    site.stop()
    wait_for(lambda: not any(map(is_alive, processes)), timeout=10)
    assert site.process.returncode == 0 and "Traceback" not in site.log and "shutdown" not in site.log
    site.manage("upgrade")
    assert (site.data / "secret-key").read_text() == key


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(tmp_path, "up", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 1 and "already in use" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("REDIS_URL", "redis://127.0.0.1:1/0", "needs one SECRET_KEY"),
        ("REDIS_URL", "127.0.0.1:1", "REDIS_URL must look like"),
        ("DATABASE_URL", "sqlite:///site.db", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgres://me:hunter/2@127.0.0.1/site", "Percent-encode"),
        ("PUSHTABLE_URL", "push.example.org", "PUSHTABLE_URL must look like"),
        ("PUSHTABLE_URL", "https://example.org/push/", "no path"),
        ("EMAIL_URL", "mail.example.org", "EMAIL_URL must look like"),
        ("PUSHTABLE_LADDER", "of", "on or off"),
    ],
)
def test_a_bad_setting_is_refused_in_one_line(tmp_path, name, value, said):
    done = run(tmp_path, "upgrade", **{name: value})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and said in line and "hunter" not in line


def test_the_help_lists_every_command_of_ours(tmp_path):
    ours = {name for name, app in get_commands().items() if (ROOT / app).is_dir()}
    assert {name for group in django_cli.COMMANDS.values() for name in group} == ours
    shown = run(tmp_path).stdout
    assert "adduser" in shown and "runserver" not in shown
    assert run(tmp_path, "--version").stdout.startswith("Pushtable ")


def test_commands_explain_a_database_that_is_not_migrated(tmp_path):
    assert run(tmp_path, "rerate").stderr.startswith("The database cannot be used")
    assert "pushtable upgrade" in run(tmp_path, "web", "--port", str(free_port())).stderr


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    done = run(
        tmp_path,
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        PUSHTABLE_URL="https://push.example.org",
        SECRET_KEY="$" + "abcdefgh" * 7,
        REDIS_URL="redis://127.0.0.1:1/0",
    )
    assert done.returncode == 0, done.stderr


STORE_THE_LARGEST_BOT = f"""
from bots.models import Bot, Upload
Upload.objects.create(version=Bot.objects.create().versions.create(number=1), archive=b"\\xff" * {UPLOAD_BYTES})
"""


@pytest.mark.slow
def test_it_backs_up_before_it_migrates(tmp_path):
    assert run(tmp_path, "adduser", "ann", "--password", "x").returncode == 0
    assert run(tmp_path, "shell", "--no-imports", "-c", STORE_THE_LARGEST_BOT).returncode == 0
    assert run(tmp_path, "migrate", "sessions", "zero").returncode == 0
    assert "What it held before is in" in run(tmp_path, "upgrade").stdout
    [backup] = (tmp_path / "backups").iterdir()
    assert run(tmp_path / "again", "restore", str(backup)).returncode == 0
    with contextlib.closing(sqlite3.connect(tmp_path / "again" / "pushtable.sqlite3")) as restored:
        assert restored.execute("SELECT archive FROM bots_upload").fetchall() == [(b"\xff" * UPLOAD_BYTES,)]
    assert "already an account" in run(tmp_path / "again", "adduser", "ANN", "--password", "x").stderr

    database = tmp_path / "pushtable.sqlite3"
    assert database.stat().st_mode & 0o077 == 0
    assert "left alone" in run(tmp_path, "backup", str(database)).stderr
    assert run(tmp_path, "backup", str(backup)).returncode == 0


def test_restore_overwrites_nothing_and_a_damaged_archive_changes_nothing(tmp_path):
    good = ROOT / "tests" / "release" / "1.0" / "backup.zip"
    damaged = bytearray(good.read_bytes())
    with zipfile.ZipFile(good) as archive:
        largest = max(archive.infolist(), key=lambda member: member.compress_size)
    damaged[largest.header_offset + largest.compress_size // 2] ^= 1
    (tmp_path / "damaged.zip").write_bytes(damaged)
    assert "damaged" in run(tmp_path, "restore", str(tmp_path / "damaged.zip")).stderr
    assert run(tmp_path, "restore", str(good)).returncode == 0
    assert "never overwrites" in run(tmp_path, "restore", str(good)).stderr


@pytest.mark.parametrize("path", ["/bots/new/", "/tournaments/1/import/", "/api/v1/bots/"])
@pytest.mark.parametrize("in_chunks", [False, True])
def test_an_oversized_file_gets_a_page_from_a_page_and_json_from_the_api(site, path, in_chunks):
    body = bytes(MOST_BYTES + 1)
    with site.client() as client:
        answer = client.post(site.url + path, content=iter([body]) if in_chunks else body)
    assert answer.status_code == 413 and "16 MB" in answer.text
    if path.startswith("/api/"):
        assert answer.json()["code"] == "too_large"
    else:
        assert "<h1>That is too large</h1>" in answer.text


def test_an_oversized_request_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(
            b"POST /api/v1/bots/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n"
        )
        assert b" 413 " in connection.recv(1000)
