"""A real cluster on loopback, for tests, the drill and benchmarks."""

import contextlib
import threading

import httpx
import psutil
import psycopg
import pytest
import trustme

from deploy.cluster import installed
from deploy.cluster.postgres import scratch_folder
from deploy.cluster.redis import Tls
from deploy.cluster.whole import Cluster
from deploy.launch.network import free_port
from deploy.launch.supervisor import Supervisor
from tests.support import needs
from tests.support.server import ROOT


class TestCluster(Cluster):
    __test__ = False

    def python(self, code):
        return self.manage("shell", "--no-imports", "-c", code)

    def client(self, token=None, port=None):
        headers = {"Authorization": f"Token {token}"} if token else {}
        return httpx.Client(
            base_url=f"http://127.0.0.1:{port or self.port}/api/v1/",
            headers=headers,
            timeout=60,
            verify=False,
        )

    def database(self):
        return psycopg.connect(self.postgres.url("pushtable"), autocommit=True)

    def sql(self, query, *values):
        with self.database() as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def processes(self):
        return [
            psutil.Process(child.process.pid)
            for name, child in self.supervisor.children.items()
            if "-" in name
        ]

    @property
    def log(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("*-?.log")))


@contextlib.contextmanager
def running_cluster(match_workers=2, restore=None, pooled=False, tls=None, **environment):
    with scratch_folder() as folder, Supervisor() as supervisor:
        environment = {"PUSHTABLE_LADDER": "off", "PYTHONPATH": str(ROOT), **environment}
        cluster = TestCluster(supervisor, folder, free_port(), pooled, tls, **environment)
        cluster.start(match_workers, restore)
        yield cluster


def require_servers():
    for name in installed.PACKAGES:
        if not installed.find(name):
            needs.missing(name)


def certificates(folder, name="127.0.0.1", trusted=True):
    """A private authority, and a server's certificate for this name: from it, or else from a stranger."""
    tls = Tls(folder / "server.pem", folder / "authority.pem")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tls.authority)
    issuer = authority if trusted else trustme.CA()
    issuer.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tls.server)
    return tls


def at_once(*calls):
    """Runs the calls on threads that start together, and gives their results."""
    barrier, results = threading.Barrier(len(calls)), [None] * len(calls)

    def run(place):
        barrier.wait()
        results[place] = calls[place]()

    threads = [threading.Thread(target=run, args=[place]) for place in range(len(calls))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return results


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """It starts from the backup of an embedded site that the first release made. Its Redis speaks only TLS."""
    require_servers()
    tls = certificates(tmp_path_factory.mktemp("tls"))
    with running_cluster(1, ROOT / "tests" / "release" / "1.0" / "backup.zip", tls=tls) as running:
        yield running
