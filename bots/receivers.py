"""What the bots app does when a match is scored or shown, an account is exported or deleted, or a worker starts."""

import base64
import logging
from typing import Any

from celery.signals import worker_ready
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.kinds import Fact, page_of
from accounts.signals import (
    account_deleting,
    account_described,
    account_exporting,
    account_renamed,
    suspension_changed,
)
from bots.ladder import standings
from bots.ladder.names import LADDER_TOPIC
from bots.models import BotLog, MatchTrace, Upload
from bots.services import authoring, availability, running
from bots.traces.panel import panel_for
from core.live import publish
from games.models import Match
from games.signals import match_scored, private_match_asked, replay_drawing

logger = logging.getLogger(__name__)


@receiver(match_scored)
def count_matches(matches: list[Match], **kwargs: Any) -> None:
    """Count the ladder's matches in the scoring's own transaction, so that each is counted exactly once."""
    standings.count_matches(matches)


@receiver(private_match_asked)
def admit_author(user: User, match: Match, **kwargs: Any) -> bool:
    """An author may see a private match that their bot's log or trace is from, as in a private club's competition."""
    own = {"match": match, "version__bot__owner": user}
    return MatchTrace.objects.filter(**own).exists() or BotLog.objects.filter(**own).exists()


@receiver(replay_drawing)
def show_own_log(request: HttpRequest, match: Match, **kwargs: Any) -> str:
    """Put a bot's log beside the replay, for its author."""
    return panel_for(request, match)


@receiver(account_exporting)
def export_bots(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    """Add the user's uploads to the copy of their data."""
    uploads = Upload.objects.filter(version__bot__owner=user).select_related("version__bot").order_by("pk")
    export["bots"] = [
        {"name": one.version.ref, "entry": one.entry, "zip_base64": base64.b64encode(one.archive).decode()}
        for one in uploads
    ]


@receiver(account_deleting)
def delete_bots(user: User, **kwargs: Any) -> None:
    """Delete the user's bots with their account."""
    for bot in user.bots.filter(deleted=False):
        authoring.delete_bot(user, bot)


@receiver([suspension_changed, account_renamed])
def redraw_ladder(user: User, **kwargs: Any) -> None:
    """The ladder names each bot's author, and leaves out the bots of the suspended."""
    if user.bots.exists():
        publish(LADDER_TOPIC)


@receiver(account_described)
def describe_bots(user: User, facts: list[Fact], **kwargs: Any) -> None:
    """Show a moderator the user's bots."""
    for bot in user.bots.order_by("pk"):
        facts.append(Fact(_("Bot"), bot.name, page_of("bot", bot.pk)))


@worker_ready.connect
def try_sandbox(**kwargs: Any) -> None:
    """Tell the site whether the sandbox holds on this worker's machine."""
    try:
        availability.try_sandbox()
    except DatabaseError as error:
        logger.warning("The sandbox's trial could not be reported: %s", error)


@worker_ready.connect
def clear_abandoned_folders(**kwargs: Any) -> None:
    """Remove the bots' files that a killed worker left."""
    running.clear_abandoned_folders()
