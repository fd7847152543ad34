"""PostgreSQL, Redis, two web processes behind nginx, and workers."""

import dataclasses
import os
import secrets
import subprocess
from pathlib import Path

from deploy.cluster import nginx
from deploy.cluster.installed import PACKAGES, require
from deploy.cluster.pgbouncer import PgBouncer
from deploy.cluster.postgres import Postgres
from deploy.cluster.redis import Redis, Tls
from deploy.launch import network, programs
from deploy.launch.supervisor import LaunchError, Program, Supervisor

LOOPBACK = "127.0.0.1"


class Cluster:
    def __init__(
        self,
        supervisor: Supervisor,
        folder: Path,
        port: int,
        pooled: bool = False,
        tls: Tls | None = None,
        **environment: str,
    ) -> None:
        require(*(name for name in PACKAGES if pooled or name != "pgbouncer"))
        network.require_free_port(LOOPBACK, port)
        self.supervisor, self.folder, self.port = supervisor, folder, port
        self.url = network.url_of(LOOPBACK, port)
        self.postgres, self.redis = Postgres(folder), Redis(folder, tls)
        self.pgbouncer = PgBouncer(folder, self.postgres) if pooled else None
        self.web_ports = {"web-1": network.free_port(), "web-2": network.free_port()}
        self.shared = {
            "DATABASE_URL": (self.pgbouncer or self.postgres).url("pushtable"),
            "REDIS_URL": self.redis.url,
            "SECRET_KEY": secrets.token_urlsafe(50),
            "PUSHTABLE_TRUSTED_PROXIES": LOOPBACK,
            "DJANGO_SETTINGS_MODULE": "deploy.settings",
            **environment,
        }

    def environment(self, name: str) -> dict[str, str]:
        """Each process gets a data folder of its own, as it would on a machine of its own."""
        return {**self.shared, "PUSHTABLE_DATA": str(self.folder / name)}

    def manage(self, *arguments: str) -> str:
        environment = {**os.environ, **self.environment("commands")}
        done = subprocess.run(programs.command(*arguments), env=environment, capture_output=True, text=True)
        if done.returncode:
            raise LaunchError(f"`pushtable {arguments[0]}` failed. {done.stderr}")
        return done.stdout

    def start(self, match_workers: int = 2, restore: Path | None = None) -> None:
        self.postgres.start(self.supervisor)
        self.postgres.create_database("pushtable")
        if self.pgbouncer:
            self.pgbouncer.start(self.supervisor)
        self.redis.start(self.supervisor)
        self.manage(*(["restore", str(restore.resolve())] if restore else ["upgrade"]))
        webs = [programs.web(name, LOOPBACK, port, {}) for name, port in self.web_ports.items()]
        for program in [*webs, *programs.workers(match_workers, {})]:
            self.supervisor.start(self._in_cluster(program))
        for name, port in self.web_ports.items():
            self.supervisor.wait_until(name, lambda port=port: network.is_healthy(LOOPBACK, port))  # type: ignore[misc]
        nginx.start(self.supervisor, self.folder, self.port, list(self.web_ports.values()))

    def _in_cluster(self, program: Program) -> Program:
        log_file = self.folder / f"{program.name}.log"
        return dataclasses.replace(program, environment=self.environment(program.name), log_file=log_file)
