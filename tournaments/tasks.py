"""The jobs and periodic chores of events."""

from typing import Any

from django.db.models import Count, Max, Sum
from django.utils import timezone
from django.utils.translation import gettext_noop

from core import uptime
from core.jobs import MATCHES, SCORING, Run, enqueue, job, periodic
from tournaments.models import Entry, Pairing, Tournament
from tournaments.services import (
    event_scores,
    featuring,
    locking,
    online,
    outcomes,
    progress,
    rating_updates,
    repeats,
    series,
    starting,
    submissions,
)

DRAW_ROUND = "draw_round"
START_EVENT = "start_event"
RATE_CLUB = "rate_club"
# A larger field is drawn on the queue of long work, where it keeps no score waiting.
LARGEST_QUICK_DRAW = 64
NO_SHOWS_A_CHORE = 20


def _give_up(payload: dict[str, Any]) -> None:
    progress.stall(payload["tournament"], gettext_noop("The site's workers could not finish the job."))


@job(locking.ADVANCE_EVENT, queue=SCORING, lease=30, attempts=8, gave_up=_give_up)
def advance_event(run: Run) -> None:
    """Carries an event on after a change. With many tables to open, it goes to the back of the queue after a few."""
    tournament = Tournament.objects.filter(pk=run.payload["tournament"]).first()
    if tournament is None:
        return
    field = tournament.entries.filter(status=Entry.Status.CHECKED_IN)
    if tournament.advance_due and not progress.advance(tournament.pk, field.count() <= LARGEST_QUICK_DRAW):
        locking.queue_advance(tournament, f"after.{run.job_id}", DRAW_ROUND)
    _open_tables(tournament)


@job(DRAW_ROUND, queue=MATCHES, lease=120, gave_up=_give_up)
def draw_round(run: Run) -> None:
    """Draws the next round of a large event that draws itself."""
    tournament = Tournament.objects.filter(pk=run.payload["tournament"]).first()
    if tournament:
        progress.advance(tournament.pk)
        _open_tables(tournament)


def _open_tables(tournament: Tournament) -> None:
    last = progress.open_some_tables(tournament)
    if last:
        progress.make_way()
        locking.queue_advance(tournament, f"{last.origin}.{last.version}")


@job(outcomes.CLOSE_TABLES, queue=SCORING)
def close_event_tables(run: Run) -> None:
    """Ends play at some of the many tables of an event that was ended, taken back or deleted."""
    for table_id in run.payload["tables"]:
        outcomes.stop(table_id)
    progress.make_way()


@periodic("forfeit_no_shows", every=3)
def forfeit_no_shows() -> None:
    """Ends the waits that have run out, each in a transaction of its own."""
    overdue = Pairing.objects.filter(no_show_at__lte=uptime.now(), table__paused_at=None)
    for pairing_id, tournament_id in overdue.order_by("no_show_at").values_list("pk", "tournament")[
        :NO_SHOWS_A_CHORE
    ]:
        with locking.holding(tournament_id):
            pairing = overdue.filter(pk=pairing_id).select_related("round", "tournament").first()
            if pairing:
                online.forfeit_absent(pairing)


@periodic("wake_events", every=3)
def wake_events() -> None:
    """Advances the events that have a stage whose time is up."""
    for tournament_id in Tournament.objects.filter(wake_at__lte=timezone.now()).values_list("pk", flat=True):
        with locking.holding(tournament_id) as tournament:
            tournament.wake_at = None


@job(RATE_CLUB, queue=MATCHES, lease=120)
def rate_club(run: Run) -> None:
    """Counts a club's new and changed results, so that whoever next reads its ratings need not."""
    rating_updates.bring_up_to_date(run.payload["club"])


@periodic("queue_club_ratings", every=60)
def queue_club_ratings() -> None:
    """Queues that job for each club with a finished event that has changed, once for each set of changes."""
    finished = rating_updates.events_to_rate().filter(status=Tournament.Status.FINISHED)
    for changes in finished.values_list("club").annotate(Count("pk"), Max("pk"), Sum("revision")):
        club_id = changes[0]
        enqueue(RATE_CLUB, ".".join(map(str, changes)), {"club": club_id}, account=f"club:{club_id}")


@periodic("make_repeating_nights", every=10)
def make_repeating_nights() -> None:
    """Sets up the next of each repeating night, once the one before has begun."""
    repeats.make_due_nights()


@periodic("score_finished_events", every=10)
def score_finished_events() -> None:
    """Works out what finished events give towards seasons, before anyone asks."""
    event_scores.score_some()


def _give_up_starting(payload: dict[str, Any]) -> None:
    starting.give_up(payload["tournament"], gettext_noop("The site's workers could not finish the job."))


@job(START_EVENT, queue=SCORING, lease=120, gave_up=_give_up_starting)
def start_event(run: Run) -> None:
    """Starts an online event whose time has come."""
    starting.start(run.payload["tournament"])


@job(starting.MAIL_DIRECTORS, queue=MATCHES, lease=120)
def mail_failure_to_start(run: Run) -> None:
    """A mail server may be slow, so this keeps off the queue of scores."""
    starting.mail_directors(run.payload["tournament"])


@periodic("start_events", every=3)
def start_events() -> None:
    """Queues the start of each event whose time has come."""
    for tournament in starting.due():
        key = f"{tournament.pk}.{tournament.revision}"
        enqueue(START_EVENT, key, {"tournament": tournament.pk}, account=tournament.url)


@periodic("feature_matches", every=3)
def feature_matches() -> None:
    """Keeps each broadcast on a match that is worth watching."""
    featuring.follow_closest()


@job(series.PLAY_PAIRING, queue=MATCHES, lease=15, attempts=6, gave_up=series.give_up)
def play_pairing(run: Run) -> None:
    """Plays on in the series of one of a competition's pairings."""
    series.play_on(run)


@periodic("take_verdicts", every=2)
def take_verdicts() -> None:
    """Tells competitions how their entrants' checking matches went."""
    submissions.take_all_verdicts()


@periodic("delete_set_aside_matches", every=60)
def delete_set_aside_matches() -> None:
    """Deletes the matches of series that were played again, or whose event was deleted."""
    series.delete_set_aside()
