"""The bots app's Celery tasks and periodic chores."""

from bots.ladder import history, matchmaker, playing, standings
from bots.ladder.names import CHECK_VERSION, FIT_MANY_RATINGS, FIT_RATINGS, PLAY_SERIES
from core.jobs import MATCHES, SCORING, Run, job, periodic
from games.services.scoring import LADDER_PATIENCE


@job(CHECK_VERSION, queue=MATCHES, lease=15, gave_up=playing.could_not_check)
def check_version(run: Run) -> None:
    """Play a new upload's checking match, and accept or reject it."""
    playing.check(run.payload["version"], run.pulse)


@job(PLAY_SERIES, queue=MATCHES, lease=10, attempts=6, gave_up=playing.stop_series)
def play_series(run: Run) -> None:
    """Play on in a rated series or a challenge."""
    playing.play_on(run.payload["series"], run)


@job(FIT_RATINGS, queue=SCORING, lease=30, patience=LADDER_PATIENCE)
@job(FIT_MANY_RATINGS, queue=MATCHES, lease=120)
def fit_ratings(run: Run) -> None:
    """Bring a season's ratings up to date. A crowded season's are fitted away from live tables."""
    standings.catch_up(run.payload["season"])


periodic("matchmake", every=5)(matchmaker.matchmake)
periodic("prune_ladder", every=600)(history.prune_ladder)
