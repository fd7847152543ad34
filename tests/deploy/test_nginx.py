"""A server's files for nginx, under the real nginx."""

import asyncio
import contextlib
import http.server
import re
import subprocess
import threading

import httpx
import pytest

from bots.limits import UPLOAD_BYTES
from core.body_limit import MOST_BYTES
from core.system.files import OPEN_FILES_WANTED, allow_many_open_files
from deploy.cluster import installed, nginx
from deploy.cluster.postgres import scratch_folder
from deploy.launch.network import free_port
from deploy.launch.supervisor import Program, Supervisor
from games.limits import RECORD_FILE_BYTES
from tests.benchmarks.bench_spectators import SPECTATORS
from tests.support import needs
from tests.support.cluster import certificates
from tournaments.roster.limits import FILE_BYTES

KEY = "KEYKEYKEYKEYKEY1"


def number_after(name, file):
    return int(re.search(rf"^ *{name} (\d+)m?;", (nginx.FILES / file).read_text(), re.MULTILINE)[1])


@pytest.fixture
def folder():
    if not installed.find("nginx"):
        needs.missing("nginx")
    with scratch_folder() as made:
        yield made


class Web(http.server.BaseHTTPRequestHandler):
    """Stands in for a web process, to fail on demand."""

    def do_GET(self):
        if "hang-up" not in self.path:
            self.send_response(200)
            self.end_headers()


@contextlib.contextmanager
def web_process():
    with http.server.HTTPServer(("127.0.0.1", 0), Web) as web:
        threading.Thread(target=web.serve_forever, args=[0.01]).start()
        try:
            yield web.server_port
        finally:
            web.shutdown()


@pytest.mark.parametrize("name", ["compose.conf", "tls.conf"])
def test_nginx_accepts_its_files(name, folder):
    text = (nginx.FILES / name).read_text().replace("web:8000", "127.0.0.1:8000")
    text = re.sub(r"tls/\w+\.pem", str(certificates(folder).server), text)
    for port in ("80", "443"):
        text = text.replace(f"listen {port}", f"listen unix:{folder}/{port}")
    nginx.configure(folder, text)
    done = subprocess.run([*nginx.command(folder), "-t"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_failures_are_logged_and_no_key_is(folder):
    port = free_port()
    headers = {
        "Referer": f"http://club/sheets/{KEY}/",
        "Cookie": f"id={KEY}",
        "Authorization": f"Token {KEY}",
    }
    with (
        Supervisor() as supervisor,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, verify=False) as client,
    ):
        with web_process() as web_port:
            nginx.start(supervisor, folder, port, [web_port])
            assert client.get(f"/?key={KEY}").status_code == 200
            assert client.get(f"/hang-up/?key={KEY}").status_code == 503
        for path in (f"/sheets/{KEY}/", f"/api/v1/matches/1/?key={KEY}", f"/ws/tables/1/?key={KEY}"):
            assert client.get(path).status_code == 503
        assert client.post(f"/sheets/{KEY}/", content=bytes(33 << 20)).status_code == 413
        assert client.get(f"/?key={KEY}", headers={"Long": "x" * 9000}).status_code == 400
    failures = (folder / "nginx-access.log").read_text()
    assert KEY not in failures + (folder / "nginx.log").read_text()
    assert failures.count(f"from 127.0.0.1:{web_port}: 502") == len(failures.splitlines()) == 4


async def hold_sockets(front, back, count):
    """Opens sockets through nginx, a hundred at a time, and gives the first line of each answer."""
    held = []

    async def accept(reader, writer):
        held.append(writer)
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n")

    async def watch():
        reader, writer = await asyncio.open_unix_connection(front)
        held.append(writer)
        writer.write(b"GET /ws/ HTTP/1.1\r\nHost: club\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n")
        return await reader.readline()

    server = await asyncio.start_unix_server(accept, back, backlog=200)
    back.chmod(0o666)  # nginx's worker is not root
    answers = []
    try:
        async with asyncio.timeout(120):
            while len(answers) < count:
                answers += await asyncio.gather(*(watch() for _ in range(100)))
    finally:
        server.close()
        for writer in held:
            writer.close()
    return answers


def test_one_worker_holds_all_the_spectators_that_we_claim(folder):
    connections = number_after("worker_connections", "nginx.conf")
    assert 2 * SPECTATORS < connections < number_after("worker_rlimit_nofile", "nginx.conf")
    assert min(OPEN_FILES_WANTED) > SPECTATORS
    allow_many_open_files()
    # Unix sockets, so as to take no port that another test has chosen.
    front, back = folder / "front", folder / "back"
    nginx.configure(
        folder,
        "include pushtable-log.conf;"
        f"upstream pushtable {{ server unix:{back}; }}"
        f"server {{ listen unix:{front}; include pushtable-proxy.conf; }}",
    )
    with Supervisor() as supervisor:
        supervisor.start(Program("nginx", nginx.command(folder), log_file=folder / "nginx.log"))
        supervisor.wait_until("nginx", (folder / "nginx.pid").exists)
        answers = asyncio.run(hold_sockets(front, back, SPECTATORS))
    assert answers == [b"HTTP/1.1 101 Switching Protocols\r\n"] * SPECTATORS


def test_nginx_passes_whatever_the_site_takes_and_states_the_sites_limit():
    passed = number_after("client_max_body_size", "pushtable-proxy.conf") << 20
    assert max(UPLOAD_BYTES, RECORD_FILE_BYTES, FILE_BYTES) < MOST_BYTES < passed
    assert f"at most {MOST_BYTES >> 20} MB" in (nginx.FILES / "pushtable-proxy.conf").read_text()
