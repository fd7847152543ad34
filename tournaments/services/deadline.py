"""A competition's deadline, which is its start, and which bot each entry has by then."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Conflict
from tournaments.models import BotSubmission, Entry, Tournament

Status = BotSubmission.Status


@dataclass
class SentBots:
    """An entry's last submission, and the last to have passed, which is the one that plays."""

    latest: BotSubmission
    playing: BotSubmission | None = None

    @property
    def marked(self) -> BotSubmission:
        """The one that a director would read."""
        return self.playing or self.latest


def is_ahead(tournament: Tournament, moment: datetime | None = None) -> bool:
    """Whether a bot sent at this moment is in time. With no deadline set, the first draw is one."""
    is_early = tournament.starts_at is None or (moment or timezone.now()) <= tournament.starts_at
    return is_early and tournament.status == Tournament.Status.REGISTRATION


def unchecked() -> QuerySet[BotSubmission]:
    """The submissions that a first draw waits for."""
    return BotSubmission.objects.filter(status=Status.CHECKING).exclude(entry__status__in=Entry.GONE)


def require_bots_in(tournament: Tournament) -> None:
    """Refuses a first draw while an entrant may still send a bot, or one that came in time is being checked."""
    if not tournament.venue_rules.takes_bots:
        return
    if tournament.starts_at and is_ahead(tournament):
        message = _("Entrants have until the deadline. To start sooner, bring it forward under Settings.")
        raise Conflict(message, code="before_deadline")
    if unchecked().filter(entry__tournament=tournament).exists():
        message = _("A bot that came in time is still being checked. Try again in a moment.")
        raise Conflict(message, code="being_checked")


def without_bots(tournament: Tournament) -> QuerySet[Entry]:
    """The entries that have nothing to play with, and so cannot check in."""
    if not tournament.venue_rules.takes_bots:
        return Entry.objects.none()
    return tournament.entries.filter(players__bot="").exclude(submissions__status=Status.ACCEPTED)


def sent_bots(entries: Iterable[int]) -> dict[int, SentBots]:
    """What each of these entries has sent, if anything."""
    own = BotSubmission.objects.filter(entry__in=entries)
    last_of_each = own.order_by().values("entry", "status").annotate(last=Max("pk")).values("last")
    found: dict[int, SentBots] = {}
    for submission in own.filter(pk__in=last_of_each).select_related("entry", "version__bot__owner"):
        sent = found.setdefault(submission.entry_id, SentBots(submission))
        if submission.status == Status.ACCEPTED:
            sent.playing = submission
    return found
