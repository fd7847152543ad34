"""PgBouncer on loopback, in front of a private PostgreSQL, with the same settings as a real server."""

import os
from pathlib import Path

from deploy.cluster.installed import require
from deploy.cluster.postgres import Postgres, answers
from deploy.launch.network import free_port
from deploy.launch.supervisor import Program, Supervisor

SETTINGS = Path(__file__).parent.parent / "pgbouncer" / "pushtable.ini"


class PgBouncer:
    """Pools by transaction, for every database of one server."""

    name = "pgbouncer"

    def __init__(self, folder: Path, postgres: Postgres) -> None:
        self.folder = folder / "pgbouncer"
        self.postgres = postgres
        self.port = free_port()

    def url(self, database: str = "postgres") -> str:
        """The address of a database, by way of the pool."""
        return f"postgres://pushtable:{self.postgres.password}@127.0.0.1:{self.port}/{database}"

    def start(self, supervisor: Supervisor) -> None:
        """Starts it, and waits until a query gets through."""
        if not self.folder.exists():
            self._configure()
        command = [str(require("pgbouncer")[0]), str(self.folder / "pgbouncer.ini")]
        log_file = self.folder.with_suffix(".log")
        supervisor.start(Program(self.name, command, user=self.postgres.user, log_file=log_file))
        supervisor.wait_until(self.name, lambda: answers(self.url()))

    def _configure(self) -> None:
        self.folder.mkdir(mode=0o700)
        (self.folder / "users").write_text(f'"pushtable" "{self.postgres.password}"\n')
        (self.folder / "pushtable.ini").write_text(SETTINGS.read_text())
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.postgres.port}",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = scram-sha-256",
            f"auth_file = {self.folder / 'users'}",
            # A client seldom gets the same session twice, so whatever depends on one fails here first.
            "server_round_robin = 1",
            f"%include {self.folder / 'pushtable.ini'}",
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        if self.postgres.user is not None:  # it too refuses to be root
            for path in (self.folder, *self.folder.iterdir()):
                os.chown(path, self.postgres.user, -1)
