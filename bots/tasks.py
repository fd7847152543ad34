"""The bots app's Celery tasks and periodic chores."""

from functools import partial

from django.conf import settings

from bots.ladder import history, matchmaker, playing, standings
from bots.ladder.names import CHECK_VERSION, FIT_MANY_RATINGS, FIT_RATINGS, PLAY_SERIES, PLAY_SPARE_SERIES
from bots.services.hosting import TableHost
from core.jobs import MATCHES, SCORING, Run, job, periodic
from games.services.bot_moves import abandon
from games.services.scoring import LADDER_PATIENCE
from games.tables.machine.step import HOST_FRIENDLY_TABLE, HOST_TABLE, HOST_TABLE_WITH_PEOPLE


@job(CHECK_VERSION, queue=MATCHES, lease=15, gave_up=playing.could_not_check)
def check_version(run: Run) -> None:
    """Play a new upload's checking match, and accept or reject it."""
    playing.check(run.payload["version"], run.pulse)


@job(PLAY_SERIES, queue=MATCHES, lease=10, attempts=6, gave_up=playing.stop_series)
@job(PLAY_SPARE_SERIES, queue=MATCHES, lease=10, attempts=6, gave_up=playing.stop_series, at_once=1)
def play_series(run: Run) -> None:
    """Play on in a rated series or a challenge. A spare series has a thread, and never takes the slot."""
    playing.play_on(run.payload["series"], run)


@job(FIT_RATINGS, queue=SCORING, lease=30, patience=LADDER_PATIENCE)
@job(FIT_MANY_RATINGS, queue=MATCHES, lease=120)
def fit_ratings(run: Run) -> None:
    """Bring a season's ratings up to date. A crowded season's are fitted away from live tables."""
    standings.catch_up(run.payload["season"])


_host_job = partial(
    job, queue=MATCHES, lease=10, attempts=10, gave_up=lambda payload: abandon(payload["table"])
)


@_host_job(HOST_TABLE, at_once=settings.HOSTED_TABLES)
@_host_job(HOST_TABLE_WITH_PEOPLE, at_once=settings.HOSTED_TABLES_WITH_PEOPLE)
@_host_job(HOST_FRIENDLY_TABLE, at_once=settings.HOSTED_FRIENDLY_TABLES)
def host_table(run: Run) -> None:
    """Play all the bots at a table that has an upload. No kind of table can take another's places."""
    TableHost(run).serve()


periodic("matchmake", every=5)(matchmaker.matchmake)
periodic("prune_ladder", every=600)(history.prune_ladder)
