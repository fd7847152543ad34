"""A private Redis server on loopback. It keeps nothing on disk, so a restart leaves it empty."""

import secrets
from pathlib import Path

import redis

from deploy.cluster.installed import require
from deploy.launch.network import free_port
from deploy.launch.supervisor import Program, Supervisor


class Redis:
    name = "redis"

    def __init__(self, folder: Path) -> None:
        self.config = folder / "redis.conf"
        self.port = free_port()
        password = secrets.token_hex(16)
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"
        self.config.touch(mode=0o600)
        self.config.write_text(
            f'bind 127.0.0.1\nport {self.port}\nrequirepass {password}\ndir "{folder}"\nsave ""\n'
        )

    def start(self, supervisor: Supervisor) -> None:
        command = [str(require("redis-server")[0]), str(self.config)]
        supervisor.start(Program(self.name, command, log_file=self.config.with_suffix(".log")))
        supervisor.wait_until(self.name, self.answers)

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url, socket_timeout=5) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False
