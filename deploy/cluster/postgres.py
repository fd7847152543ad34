"""A private PostgreSQL server on loopback."""

import contextlib
import os
import pwd
import secrets
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psycopg
from psycopg import sql

from deploy.cluster.installed import require
from deploy.launch.network import free_port
from deploy.launch.supervisor import LaunchError, Program, Supervisor


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that servers can enter after they drop root."""
    with tempfile.TemporaryDirectory(prefix="pushtable-", ignore_cleanup_errors=True) as name:
        os.chmod(name, 0o711)
        yield Path(name)


def answers(url: str) -> bool:
    """Whether a query gets through to the database at this address."""
    try:
        with psycopg.connect(url, connect_timeout=5, autocommit=True) as connection:
            connection.execute("SELECT 1")
    except psycopg.OperationalError:
        return False
    return True


class Postgres:
    name = "postgres"

    def __init__(self, folder: Path, durable: bool = True) -> None:
        self.folder = folder / "postgres"
        self.durable = durable
        self.port = free_port()
        self.password = secrets.token_hex(16)
        self.server = require("postgres")[0].resolve()
        self.user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None  # it refuses to be root

    def url(self, database: str = "postgres") -> str:
        return f"postgres://pushtable:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self, supervisor: Supervisor) -> None:
        if not self.folder.exists():
            self._initialise()
        settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "max_connections": 200}
        if not self.durable:
            settings |= {"fsync": "off", "full_page_writes": "off"}
        command = [str(self.server), "-D", str(self.folder / "data"), "-p", str(self.port)]
        command += [f"--{name}={value}" for name, value in settings.items()]
        log_file = self.folder.with_suffix(".log")
        # SIGINT is its "fast" shutdown; on SIGTERM it would wait for every client to leave.
        supervisor.start(
            Program(self.name, command, stop_signal=signal.SIGINT, user=self.user, log_file=log_file)
        )
        supervisor.wait_until(self.name, lambda: answers(self.url()))

    def create_database(self, name: str) -> str:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
        return self.url(name)

    def _initialise(self) -> None:
        self.folder.mkdir(mode=0o700)
        password_file = self.folder / "password"
        password_file.write_text(self.password)
        if self.user is not None:
            os.chown(self.folder, self.user, -1)
            os.chown(password_file, self.user, -1)
        command = [str(self.server.with_name("initdb")), "--pgdata=data", "--username=pushtable", "--no-sync"]
        command += ["--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", f"--locale={_locale()}"]
        made = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, text=True)
        if made.returncode:
            raise LaunchError(f"PostgreSQL could not make its files. {made.stderr}")


def _locale() -> str:
    """One that knows the case of letters beyond ASCII, as a production server's does."""
    return "en_US.UTF-8" if os.uname().sysname == "Darwin" else "C.UTF-8"
