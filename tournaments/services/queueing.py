"""The queue for tables, in an event that players drop in to. The caller holds the event's lock."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Conflict
from games.services.tables import STAND_IN, seats_not_taken
from games.tables.machine.state import Cause
from tournaments.models import Entry, Pairing, Player, SideMember, Tournament
from tournaments.services import audit, outcomes
from tournaments.services.snapshot import Snapshot

# Three complete any table, and a bot can sit at many at once. No name ends in a number, which would read as a score.
FILLERS = ("Bot Ace", "Bot King", "Bot Queen")


def add_fillers(tournament: Tournament) -> None:
    """Enters the bots that fill in, as the event starts."""
    last_seed = tournament.entries.aggregate(last=Max("seed"))["last"] or 0
    for seed, name in enumerate(FILLERS, last_seed + 1):
        entry = tournament.entries.create(name=name, status=Entry.Status.FILLER, seed=seed)
        Player.objects.create(entry=entry, position=0, name=name, bot=STAND_IN)


def join(tournament: Tournament, entries: Sequence[int]) -> None:
    """Puts entries that have just checked in, or come back, at the end of the queue."""
    newcomers = tournament.entries.filter(pk__in=entries, appearances=None)
    if not tournament.takes_drop_ins and newcomers.exists():
        raise Conflict(_("Time is up, so no more tables will open."), code="time_up")
    tournament.entries.filter(pk__in=entries).update(queued_at=timezone.now())


def step_out(tournament: Tournament, entry: Entry, actor: Viewer | None) -> None:
    """Calls off an entry's table if play has not begun there. Otherwise the other three get their match."""
    for pairing in tournament.pairings.filter(status=Pairing.Status.READY, members__entry=entry).distinct():
        if pairing.table_id is None or seats_not_taken(pairing.table_id):
            audit.note_on(pairing, actor, "called_off")
            outcomes.close_table(pairing)
            pairing.delete()


def rest_those_gone(snapshot: Snapshot) -> bool:
    """Gives a break to each entry that missed or left its last match, or has lost an account. True if there were any."""
    tournament = snapshot.tournament
    queue = snapshot.queue
    missed = SideMember.objects.filter(pairing__tournament=tournament, absent=True)
    # The side that an award went against counts as forfeiting, though it was there.
    missed = missed.exclude(pairing__table__cause=Cause.AWARDED)
    dropped = {*missed.values_list("pairing", "entry"), *queue.left}
    latest = {
        entry: fixture.id
        for stage in snapshot.current_stages
        for fixture in snapshot.format_of(stage).state.fixtures
        for entry in fixture.entries
    }

    deleted = Player.objects.filter(entry__tournament=tournament, replaced=False, user=None, bot="")
    without_account = set(deleted.values_list("entry", flat=True))

    def has_gone(entry: int) -> bool:
        if entry in without_account:
            return True
        finished_at = queue.finished_at.get(entry)
        if finished_at is None or entry in queue.bots or (latest.get(entry), entry) not in dropped:
            return False
        return queue.joined_at.get(entry, finished_at) <= finished_at

    gone = tournament.entries.filter(pk__in=list(filter(has_gone, snapshot.active)))
    names = list(gone.values_list("name", flat=True))
    gone.update(status=Entry.Status.REGISTERED)
    audit.note_each(tournament, None, "went_away", [{"entry": name} for name in names])
    return bool(names)


def set_countdown(snapshot: Snapshot) -> bool:
    """Makes the event's timer count down to when tables stop opening. True if that changed it."""
    tournament = snapshot.tournament
    ends_at = snapshot.format_of(snapshot.current_stages[0]).lasts_until()
    if tournament.status == Tournament.Status.FINISHED or tournament.timer_ends_at == ends_at:
        return False
    tournament.timer_ends_at = ends_at
    return True
