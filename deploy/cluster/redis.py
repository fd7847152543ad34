"""A private Redis server on loopback. It keeps nothing on disk, so a restart leaves it empty."""

import secrets
from pathlib import Path
from typing import NamedTuple

import redis

from deploy.cluster.installed import require
from deploy.launch.network import free_port
from deploy.launch.supervisor import Program, Supervisor


class Tls(NamedTuple):
    """Two PEM files: the server's key and certificate, and the authority that clients are told to trust."""

    server: Path
    authority: Path


class Redis:
    """With `tls`, it speaks only TLS."""

    name = "redis"

    def __init__(self, folder: Path, tls: Tls | None = None) -> None:
        self.config = folder / "redis.conf"
        self.tls = tls
        self.port = free_port()
        self.password = secrets.token_hex(16)
        place = f":{self.password}@127.0.0.1:{self.port}/0"
        lines = ["bind 127.0.0.1", f"requirepass {self.password}", f'dir "{folder}"', 'save ""']
        if tls:
            self.url = f"rediss://{place}?ssl_ca_certs={tls.authority}"
            lines += ["port 0", f"tls-port {self.port}", "tls-auth-clients no"]
            lines += [f'tls-cert-file "{tls.server}"', f'tls-key-file "{tls.server}"']
        else:
            self.url = f"redis://{place}"
            lines += [f"port {self.port}"]
        self.config.touch(mode=0o600)
        self.config.write_text("\n".join(lines) + "\n")

    def start(self, supervisor: Supervisor) -> None:
        """Starts it, and waits until it answers."""
        command = [str(require("redis-server")[0]), str(self.config)]
        supervisor.start(Program(self.name, command, log_file=self.config.with_suffix(".log")))
        supervisor.wait_until(self.name, self.answers)

    def answers(self) -> bool:
        """Whether it is up, however good its certificate."""
        address = f"{self.url}&ssl_cert_reqs=none" if self.tls else self.url
        try:
            with redis.Redis.from_url(address, socket_timeout=5) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False
