"""Bots that were uploaded to a competition, and that only their authors can find."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from bots.ladder.names import LADDER_TOPIC
from bots.models import Bot
from bots.services.authoring import owns, require_owner
from core.live import publish
from core.refusals import NotFound


def visible_bots(user: Viewer) -> QuerySet[Bot]:
    """The listed bots, and this person's own."""
    return Bot.objects.filter(Q(is_unlisted=False) | Q(owner=user.pk or 0))


def require_visible(user: Viewer, bot: Bot) -> None:
    """To anyone but its author, an unlisted bot does not exist."""
    if bot.is_unlisted and not owns(user, bot):
        raise NotFound(_("There is no such bot."))


def make_public(user: Viewer, bot: Bot) -> None:
    """The author puts it on the ladder. Others' results will then name it, so this cannot be undone."""
    require_owner(user, bot)
    Bot.objects.filter(pk=bot.pk).update(is_unlisted=False)
    publish(LADDER_TOPIC)
