"""What no route can do. Only this file knows a commit's own names, which are 1.1's here."""

import contextlib
import sqlite3

DATABASE = "pushtable.sqlite3"
# Every other table must have a row in a set, so that a new kind of row cannot be left out of it.
MAY_BE_EMPTY = {
    # Django's and allauth's, which the site does not use.
    "account_emailconfirmation",
    "accounts_user_groups",
    "accounts_user_user_permissions",
    "auth_group",
    "auth_group_permissions",
    "django_admin_log",
    # These describe running processes, or the last few minutes.
    "bots_sandboxreport",
    "core_sentform",
    "games_crowd",
    "games_worker",
}

_JOBS = """
from core.jobs.worker import claim, run_job
from core.models import Job
queued = Job.objects.filter(status="queued").order_by("pk")
"""


def sql(site, query, *values):
    """Runs one statement on a site's database, and gives its rows."""
    with contextlib.closing(sqlite3.connect(site.data / DATABASE, isolation_level=None)) as database:
        return database.execute(query, values).fetchall()


def sheet_of(site, match):
    """The address in the QR code of a match's score sheet."""
    [(key,)] = sql(site, "SELECT key FROM tournaments_pairing WHERE id = ?", match)
    return f"/sheets/{key}/"


def pending_kinds(site):
    """The kinds of the jobs that are not done."""
    return {kind for (kind,) in sql(site, "SELECT kind FROM games_job WHERE status != 'done'")}


def queue_rated_series(site, first, second):
    """Four rated matches. The matchmaker would play hundreds."""
    site.python(f"""
from bots.ladder.matchmaker import queue_series
from bots.services.versions import find_version
queue_series(first=find_version({first!r}), second=find_version({second!r}), rated=True, length=4)
""")


def start_ladder_season(site):
    """As its button does."""
    site.python("from bots.ladder.standings import start_season; start_season('The second')")


def add_seldom_rows(site, name):
    """Gives an account a confirmed address, and a note that it has downloaded a backup."""
    site.python(f"""
from accounts.models import User
from games.models import SeenDecks
user = User.objects.get(username={name!r})
user.emailaddress_set.create(email="{name}@example.org", verified=True, primary=True)
SeenDecks.objects.create(user=user, last_table=1)
""")


def run_jobs(site, *kinds):
    """With no worker running, runs the jobs of some kinds, and leaves whatever they queue."""
    site.python(f"""{_JOBS}
for kind in {kinds!r}:
    while job := queued.filter(kind=kind).first():
        run_job(job.pk)
""")


def run_bot_moves(site, table, moves):
    """With no worker running, plays some moves at a paced table of bots."""
    site.python(f"""
import time
from games.tables import store
from games.tasks import play_bot_move
for _ in range({moves}):
    time.sleep(0.3)
    play_bot_move(({table}, store.load({table}).revision))
""")


def strand_job(site, kind):
    """Leaves the latest job of a kind as a worker that was killed would."""
    site.python(f"{_JOBS}\nclaim(queued.filter(kind={kind!r}).last().pk)")


def empty_tables(site):
    """The database's tables that hold no row."""
    names = [name for (name,) in sql(site, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name for name in names if not sql(site, f'SELECT 1 FROM "{name}" LIMIT 1')}


def prepare_for_keeping(site):
    """Takes out the machine's name, and lets the session outlast its year."""
    sql(site, "DELETE FROM games_worker")
    sql(site, "DELETE FROM bots_sandboxreport")
    sql(site, "UPDATE games_job SET worker = ''")
    sql(site, "UPDATE django_session SET expire_date = '2199-01-01 00:00:00'")
