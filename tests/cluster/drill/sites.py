"""The site in each of its modes, with the same handles for the long drill to take it by."""

import contextlib
import json
import sqlite3

import psutil
import psycopg
import redis
from celery import Celery

from deploy.cluster.postgres import scratch_folder
from tests.support.cluster import running_cluster
from tests.support.server import DATABASE, ROOT, Site, command_of

QUEUES = ("scoring", "live", "unattended", "matches")


class Embedded:
    """`pushtable up`, which itself restarts whatever is killed."""

    mode = "embedded"

    def __init__(self, up):
        self.up = up
        self.python = up.python
        self.web_ports = {"web": up.port}

    @classmethod
    @contextlib.contextmanager
    def running(cls, environment):
        with scratch_folder() as folder:
            up = Site(folder, "--workers", "2", PYTHONPATH=str(ROOT), **environment)
            try:
                yield cls(up.start())
            finally:
                up.stop()

    @property
    def log(self):
        return self.up.log

    def client(self, token, port):
        return self.up.client(token)

    def database(self):
        return contextlib.closing(sqlite3.connect(self.up.data / DATABASE, timeout=60, isolation_level=None))

    def sql(self, query):
        with self.database() as connection:
            cursor = connection.execute(query)
            rows = cursor.fetchall()
            names = [column[0] for column in cursor.description or ()]
        return [tuple(map(_decoded, names, row)) for row in rows]

    def processes(self, command):
        """Those that run `pushtable web`, or `pushtable worker`."""
        children = psutil.Process(self.up.process.pid).children()
        return [child for child in children if command in command_of(child)]

    def kill(self, process):
        process.kill()

    def sender(self):
        sender = Celery(broker="filesystem://localhost", set_as_current=False, fixups=[])
        sender.conf.broker_transport = "deploy.broker:Transport"
        sender.conf.broker_transport_options = {"data_folder_in": str(self.up.data / "broker")}
        return sender

    def messages(self):
        return list((self.up.data / "broker").glob("*/*.msg"))

    def lose_messages(self):
        """Says whether there were any."""
        messages = self.messages()
        for message in messages:
            message.unlink(missing_ok=True)
        return bool(messages)


def _decoded(column, value):
    """SQLite gives JSON as text."""
    return json.loads(value) if column in ("players", "totals") and value else value


class Clustered:
    """A cluster behind PgBouncer, in which the drill restarts what it kills, as systemd would."""

    mode = "cluster"

    def __init__(self, cluster):
        self.cluster = cluster
        self.python = cluster.python
        self.client = cluster.client
        self.web_ports = cluster.web_ports
        self.database = cluster.database
        self.connection = self.database()

    @classmethod
    @contextlib.contextmanager
    def running(cls, environment):
        with running_cluster(pooled=True, **environment) as cluster:
            yield cls(cluster)

    @property
    def log(self):
        return self.cluster.log

    def sql(self, query):
        try:
            cursor = self.connection.execute(query)
        except psycopg.OperationalError:  # a fault has ended the drill's own connection
            self.connection = self.database()
            cursor = self.connection.execute(query)
        return cursor.fetchall() if cursor.description else None

    def redis(self):
        return redis.Redis.from_url(self.cluster.redis.url, socket_timeout=60)

    def processes(self, command):
        """Those that run `pushtable web`, or `pushtable worker`."""
        children = self.cluster.supervisor.children.values()
        return [psutil.Process(child.process.pid) for child in children if command in child.program.command]

    def kill(self, process):
        [child] = [one for one in self.cluster.supervisor.children.values() if one.process.pid == process.pid]
        child.kill()
        child.start()

    def sender(self):
        return Celery(broker=self.cluster.redis.url, set_as_current=False, fixups=[])

    def lose_messages(self):
        """Says whether there were any."""
        with self.redis() as client:
            return bool(client.delete(*QUEUES))


MODES = {site.mode: site for site in (Clustered, Embedded)}
