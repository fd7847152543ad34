"""What a power cut can leave of each file in the data folder: nothing, zeros, a part, or another file's bytes."""

import os
import subprocess
import sys
from queue import Empty

import pytest
from kombu import Connection

from deploy import broker
from tests.support.commands import run
from tests.support.server import DATABASE, ROOT, site_environment, wait_for

TORN = [b"", bytes(67), b"\xff\xfe\x81 another file"]


@pytest.fixture
def queue(tmp_path):
    options = {"data_folder_in": str(tmp_path)}
    with Connection(transport=broker.Transport, transport_options=options) as connection:
        yield connection.SimpleQueue("scoring", no_ack=True)


def test_the_broker_drops_torn_messages_and_dead_drafts(queue, tmp_path):
    queue.put("whole")
    [whole] = (tmp_path / "scoring").glob("*.msg")
    for number, content in enumerate([*TORN, whole.read_bytes()[:40]]):
        (tmp_path / "scoring" / f"0_{number}.msg").write_bytes(content)
        (tmp_path / f"0_{number}_loose.scoring.msg").write_bytes(content)
    for name in ("1_dead", "2_being-written"):
        (tmp_path / "scoring" / name).touch()
    os.utime(tmp_path / "scoring" / "1_dead", (0, 0))
    assert queue.get(timeout=60).payload == "whole"
    assert sorted(os.listdir(tmp_path / "scoring")) == ["2_being-written", "workers"]


def test_a_message_that_another_has_open_on_windows_is_taken_later(queue, monkeypatch):
    def refuse(path):
        raise PermissionError

    queue.put("whole")
    with monkeypatch.context() as patch, pytest.raises(Empty):
        patch.setattr(os, "unlink", refuse)
        queue.get_nowait()
    assert queue.get_nowait().payload == "whole"


@pytest.mark.parametrize("content", [*TORN[:2], "a key".encode("utf-16")], ids=["empty", "zeros", "UTF-16"])
def test_processes_that_find_a_torn_key_agree_on_a_new_one(tmp_path, content):
    (tmp_path / "secret-key").write_bytes(content)
    (tmp_path / "secret-key.draft").write_bytes(content)
    command = [sys.executable, "-c", "from deploy.settings import SECRET_KEY; print(SECRET_KEY)"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    pair = [subprocess.Popen(command, cwd=ROOT, env=site_environment(tmp_path), **options) for _ in range(2)]
    keys, notes = zip(*(process.communicate() for process in pair), strict=True)
    assert {key.strip() for key in keys} == {(tmp_path / "secret-key").read_text()}
    assert len(keys[0]) > 60 and "".join(notes).count("sign in again") == 1
    assert (tmp_path / "secret-key.unreadable").read_bytes() == content


def test_a_damaged_database_is_left_alone_and_the_newest_backup_is_named(tmp_path):
    (tmp_path / DATABASE).write_bytes(b"junk" * 2000)
    (tmp_path / "backups").mkdir()
    whole = (ROOT / "tests" / "release" / "1.0" / "backup.zip").read_bytes()
    for day, content in [(1, whole), (2, whole), (3, b"")]:
        (tmp_path / "backups" / f"daily-2020010{day}-120000.zip").write_bytes(content)
    said = run(tmp_path, "upgrade").stderr
    assert "is damaged" in said and "daily-20200102-120000.zip" in said and "Traceback" not in said
    assert (tmp_path / DATABASE).read_bytes() == b"junk" * 2000


@pytest.mark.slow
def test_a_site_plays_on_with_every_file_but_its_database_torn(start_site):
    site = start_site()
    client = site.client(site.add_user("ann"))
    site.kill()
    left_by_others = ["broker/control/scoring.exchange", "broker/live/1_a.msg", "heartbeat.json"]
    for name in [*left_by_others, "backups/daily-20200101-120000.zip"]:
        (site.data / name).parent.mkdir(exist_ok=True)
        (site.data / name).touch()
    files = [path for path in site.data.rglob("*") if path.is_file() and not path.name.startswith(DATABASE)]
    for path in files:
        path.write_bytes(bytes(path.stat().st_size))
    (site.data / f"{DATABASE}-shm").write_bytes(b"")
    with (site.data / f"{DATABASE}-wal").open("ab") as log:
        log.write(b"half a page" * 100)

    site.start()
    body = {"seats": ["bot:greedy"] * 4, "pace": 0, "rules": {"deals": [1]}}
    table = client.post("tables/", json=body).json()["id"]
    wait_for(lambda: client.get(f"tables/{table}/").json()["scorecard"])
    assert "Traceback" not in site.log and "restarting" not in site.log
