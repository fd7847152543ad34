"""The work that workers do for tables and matches, and the tables' periodic chores."""

from celery import shared_task

from core.jobs import MATCHES, SCORING, Run, job, periodic
from games.services import bot_moves, luck, presence, review, scoring
from games.tables import dropouts, feed, timers  # noqa: F401  (each web process runs their loops)
from games.tables.machine.step import PLAY_BOT_MATCH


@shared_task(name="play_bot_move")
def play_bot_move(*due: tuple[int, int]) -> None:
    """Moves a built-in bot at each (table, revision). It needs no job row: a table that is missed falls due again."""
    for table_id, revision in due:
        bot_moves.play_move(table_id, revision)


@job(
    PLAY_BOT_MATCH,
    queue=MATCHES,
    lease=15,
    attempts=10,
    gave_up=lambda payload: bot_moves.abandon(payload["table"]),
)
def play_bot_match(run: Run) -> None:
    """Plays an event's table of built-in bots that has no pace."""
    bot_moves.play_match(run)


@job(scoring.SCORE_MATCH, queue=SCORING, lease=15, attempts=8)
@job(scoring.SCORE_SERIES, queue=SCORING, lease=15, attempts=8, patience=scoring.LADDER_PATIENCE)
@job("score_matches", queue=SCORING, lease=15, attempts=8)  # release 1.0's name for both
def score_match(run: Run) -> None:
    """Writes the official scorecard of a table's match, of a card, or of a batch from a bots' series."""
    scoring.score(run.payload["matches"])


@job(review.REVIEW_MATCH, queue=MATCHES, lease=60, attempts=3)
def review_match(run: Run) -> None:
    """Has the coach mark a match's costliest decisions, a turn at a time."""
    review.review_on(int(run.key), run)


@job(luck.WEIGH_LUCK, queue=MATCHES, lease=60, attempts=3)
def weigh_luck(run: Run) -> None:
    """Works out a match's luck. It is not on the scoring queue, so no scorecard waits for it."""
    luck.weigh(int(run.key))


@job(luck.WEIGH_HISTORY, queue=MATCHES, lease=60, attempts=3)
def weigh_history(run: Run) -> None:
    """Works out the luck that a player's older matches lack."""
    luck.weigh_in_turns(run)


periodic("notice_absence", every=5)(presence.notice_absence)
periodic("forget_dead_crowds", every=30)(presence.forget_dead_crowds)
periodic("close_abandoned_tables", every=60)(presence.close_abandoned_tables)
