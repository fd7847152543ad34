"""A real `pushtable up`, with its own data folder, for tests and benchmarks."""

import contextlib
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil
import pytest

from deploy.launch.network import free_port
from tests.support.shell import Shell

ROOT = Path(__file__).parents[2]
PASSWORD = "a long password"
DATABASE = "pushtable.sqlite3"


def wait_for(condition, what="the condition", timeout=90, every=0.1):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(every)
    return result


def site_environment(data, **extra):
    inherited = {"DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "SECRET_KEY"}
    environment = {name: value for name, value in os.environ.items() if name not in inherited}
    quiet = {"PUSHTABLE_LADDER": "off", "PUSHTABLE_BACKUPS": "off"}
    return {**environment, "PUSHTABLE_DATA": str(data), **quiet, **extra}


class Site:
    def __init__(self, folder, *arguments, **environment):
        self.data = Path(folder) / "data"
        self.log_path = Path(folder) / "up.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.arguments = arguments or ("--workers", "1")
        self.environment = site_environment(self.data, **environment)
        self.command, self.folder = [sys.executable, "manage.py"], ROOT
        self.process = None
        self.shell = None

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "up", "--port", str(self.port), *self.arguments],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        wait_for(self._is_ready, "the site to start", timeout=180)
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200

    def processes(self):
        """`up` and everything below it."""
        up = psutil.Process(self.process.pid)
        return [up, *up.children(recursive=True)]

    def kill(self):
        """`kill -9` of everything."""
        processes = self.processes()
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_for(lambda: not any(is_alive(process) for process in processes), "the processes to die")

    def stop(self):
        if self.shell:
            self.shell.close()
            self.shell = None
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.kill()

    def manage(self, *arguments):
        """Runs a command on this site's data, and returns what it printed."""
        done = subprocess.run(
            [*self.command, *arguments], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def python(self, code):
        """Runs Python with this site's database, for what no route can set up."""
        self.shell = self.shell or Shell(self.command, self.folder, self.environment)
        return self.shell.run(code)

    def add_user(self, name, *flags):
        arguments = ("adduser", name, "--password", PASSWORD, *flags)
        code = f"from django.core.management import call_command; call_command(*{arguments!r})"
        return self.python(code).splitlines()[-1]

    def client(self, token=None):
        headers = {"Authorization": f"Token {token}"} if token else {}
        # Plain HTTP on loopback: loading the system's certificates would only cost time.
        return httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, verify=False)


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:  # it has just ended
        return []


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture(scope="session")
def give_database(tmp_path_factory):
    """Gives a site its database, empty or from a backup. Migrating takes seconds, so a run makes each kind once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def give(site, backup=None):
        made = shared / f"{hashlib.sha256(backup.read_bytes()).hexdigest() if backup else 'empty'}.sqlite3"
        if not made.exists():
            maker = Site(tmp_path_factory.mktemp("database"))
            maker.manage(*(["restore", str(backup)] if backup else ["upgrade"]))
            (maker.data / DATABASE).replace(made)
        site.data.mkdir()
        shutil.copy(made, site.data / DATABASE)

    return give


@pytest.fixture(scope="session")
def site(tmp_path_factory, give_database):
    """One site shared by this process's tests, so each test takes names of its own."""
    shared = Site(tmp_path_factory.mktemp("site"))
    give_database(shared)
    try:
        yield shared.start()
    finally:
        shared.stop()
    assert "Traceback" not in shared.log, shared.log


@pytest.fixture
def start_site(tmp_path_factory, give_database):
    """Starts a site for one test: `start_site("--workers", "2", PUSHTABLE_LADDER="on")`."""
    with contextlib.ExitStack() as stack:

        def start(*arguments, restore=None, first_start=False, **environment):
            own = Site(tmp_path_factory.mktemp("site"), *arguments, **environment)
            stack.callback(own.stop)
            if not first_start:
                give_database(own, restore)
            return own.start()

        yield start
