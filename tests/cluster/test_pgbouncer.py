"""Through PgBouncer, where each transaction may get another session, the site leaves nothing in one.

The short drill migrates and plays through it too.
"""

import contextlib
import subprocess
import sys
from types import SimpleNamespace

import psycopg
import pytest

from deploy.cluster.pgbouncer import PgBouncer
from deploy.cluster.postgres import Postgres, scratch_folder
from deploy.launch.locks import SCHEMA_LOCK
from deploy.launch.supervisor import Supervisor
from tests.support.cluster import require_servers
from tests.support.server import ROOT, site_environment
from tests.support.shell import Shell

pytestmark = pytest.mark.cluster

SESSIONS = 4
PRELUDE = """
from django.core.management import call_command
from django.db import connection, transaction
def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]
"""


@contextlib.contextmanager
def sessions(url):
    """Several of the pool's sessions, each held by an open transaction."""
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(psycopg.connect(url)) for _ in range(SESSIONS)]
        assert len({each.execute("SELECT pg_backend_pid()").fetchone() for each in held}) == SESSIONS
        yield held


@pytest.fixture(scope="module")
def pooled():
    require_servers()
    with scratch_folder() as folder, Supervisor() as supervisor:
        postgres = Postgres(folder, durable=False)
        postgres.start(supervisor)
        with psycopg.connect(postgres.create_database("club")) as direct:
            direct.execute("ALTER DATABASE club SET timezone = 'Asia/Urumqi'")
        pgbouncer = PgBouncer(folder, postgres)
        pgbouncer.start(supervisor)
        url = pgbouncer.url("club")
        with sessions(url):
            pass
        environment = site_environment(folder / "data", DATABASE_URL=url, SECRET_KEY="k" * 50)
        with contextlib.closing(Shell([sys.executable, "manage.py"], ROOT, environment)) as shell:
            yield SimpleNamespace(
                url=url,
                environment=environment,
                postgres=postgres,
                supervisor=supervisor,
                run=lambda code: shell.run(PRELUDE + code).split(),
            )


def test_the_schema_lock_keeps_others_out_and_is_then_let_go(pooled):
    code = f"""
from deploy.launch.locks import schema_lock
with schema_lock():
    print(*(ask("SELECT pg_try_advisory_xact_lock({SCHEMA_LOCK})") for _ in range({SESSIONS})))
print(ask("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"))
"""
    assert pooled.run(code) == [*["False"] * SESSIONS, "0"]


def test_every_transaction_has_the_idle_limit_and_the_sites_time_zone(pooled):
    code = f"""
for _ in range({SESSIONS}):
    with transaction.atomic():
        print(ask("SHOW idle_in_transaction_session_timeout"), ask("SHOW timezone"))
"""
    assert pooled.run(code) == ["1min", "UTC"] * SESSIONS


def test_a_restore_a_backup_and_long_reads_leave_nothing_in_any_session(pooled, tmp_path):
    code = f"""
import io
from django.contrib.auth.models import Permission
call_command("restore", "tests/release/1.0/backup.zip", stdout=io.StringIO())
call_command("backup", {str(tmp_path / "site.zip")!r}, stdout=io.StringIO())
print(*(Permission.objects.count() for _ in range(30)), len(list(Permission.objects.iterator(10))))
"""
    [rows] = set(pooled.run(code))
    assert int(rows) > 10
    left = """SELECT name FROM pg_cursors WHERE name <> '' UNION SELECT name FROM pg_prepared_statements
        UNION SELECT locktype FROM pg_locks WHERE locktype = 'advisory'
        UNION SELECT name FROM pg_settings WHERE source = 'session' AND name !~ '^(TimeZone|transaction_)'"""
    with sessions(pooled.url) as held:
        for session in held:
            assert session.execute(left).fetchall() == []
            assert session.execute("SHOW timezone").fetchone() == ("Asia/Urumqi",)


@pytest.mark.parametrize("next_step", ["ask('SELECT 1')", "pass"], ids=["query", "commit"])
def test_a_connection_that_is_lost_is_an_outage_whatever_its_last_error(pooled, next_step):
    """PostgreSQL's class for this error makes it an InternalError, which would pass for a bug of the site's."""
    code = f"""
import select
from core.refusals import OUTAGES
try:
    with transaction.atomic():
        ask("SELECT set_config('idle_in_transaction_session_timeout', '200ms', true)")
        select.select([connection.connection], [], [], 60)
        {next_step}
except OUTAGES:
    print("outage")
"""
    assert pooled.run(code) == ["outage"]


def test_an_error_on_a_sound_connection_is_no_outage(pooled):
    code = """
from django.db import DatabaseError
try:
    with transaction.atomic():
        connection.cursor().execute("VACUUM")
except DatabaseError as error:
    print(type(error).__name__)
"""
    assert pooled.run(code) == ["InternalError"]


def test_upgrade_waits_for_a_postgres_that_is_down_though_pgbouncer_is_up(pooled):
    pooled.supervisor.stop("postgres")
    command = [sys.executable, "manage.py", "upgrade", "--wait"]
    with subprocess.Popen(
        command, cwd=ROOT, env=pooled.environment, stdout=subprocess.PIPE, text=True
    ) as upgrade:
        try:
            assert upgrade.stdout.readline().startswith("Waiting for the database: ")
        finally:
            pooled.postgres.start(pooled.supervisor)
        assert upgrade.stdout.read().endswith("The database is up to date.\n")
    assert pooled.run("print(ask('SELECT 1'))") == ["1"]


def test_without_pgbouncer_the_address_can_set_another_idle_limit(pooled):
    address = pooled.postgres.url("club") + "?options=-c%20idle_in_transaction_session_timeout%3D5min"
    environment = {**pooled.environment, "DATABASE_URL": address}
    code = "with transaction.atomic(): print(ask('SHOW idle_in_transaction_session_timeout'))"
    with contextlib.closing(Shell([sys.executable, "manage.py"], ROOT, environment)) as shell:
        assert shell.run(PRELUDE + code) == "5min\n"
