"""Which of a bot's versions plays, and whether it is paused."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from bots.ladder.names import LADDER_TOPIC
from bots.models import Bot, Version
from core.live import publish


def change(bot: Bot, **fields: Any) -> None:
    """Store these fields of a bot, and redraw the ladder's pages."""
    Bot.objects.filter(pk=bot.pk).update(**fields)
    publish(LADDER_TOPIC)


def _locked(bot_id: int) -> Bot:
    return Bot.objects.select_for_update(no_key=True).get(pk=bot_id)


@transaction.atomic
def resume(bot: Bot) -> None:
    """End any pause. Its earlier forfeits are forgiven."""
    bot = _locked(bot.pk)
    if bot.paused and not bot.deleted:
        bot.versions.filter(pk=bot.playing_id or 0).update(is_faulty=False, reason="", report="")
        change(bot, paused=False, paused_for_faults=False, pause_reason="", resumed_at=timezone.now())


def _play(bot: Bot, version: Version, fallback_reason: str = "") -> None:
    """A pause for another version's faults ends. The author's own pause does not."""
    now = timezone.now()
    bot.versions.filter(pk=version.pk).update(chosen_at=now, is_faulty=False, reason="", report="")
    change(bot, playing=version, resumed_at=now, fallback_reason=fallback_reason)
    if bot.paused_for_faults:
        resume(bot)


@transaction.atomic
def choose(version: Version) -> None:
    """Make this the version that plays, in place of any that is being checked."""
    bot = _locked(version.bot_id)
    if not bot.deleted:
        change(bot, latest=version)
        _play(bot, version)


def admit(version: Version) -> None:
    """It has passed its check. If a later upload has not, this one plays meanwhile."""
    bot = _locked(version.bot_id)
    if bot.deleted:
        return
    is_newest_good = bot.status in (Bot.Status.CHECKING, Bot.Status.REJECTED) and (
        bot.playing is None or bot.playing.number < version.number
    )
    if bot.latest == version or is_newest_good:
        _play(bot, version)


@transaction.atomic
def withdraw(version: Version, reason: str) -> None:
    """Take a faulty version off the ladder. The last sound one plays again, or with none the bot is paused."""
    bot = _locked(version.bot_id)
    if bot.playing_id != version.pk:
        return
    bot.versions.filter(pk=version.pk).update(is_faulty=True, reason=reason, report=reason)
    sound = bot.versions.filter(status=Version.Status.ACCEPTED, is_faulty=False)
    # Of those with no date, a later one may have been passed over by a roll-back.
    sound = sound.filter(Q(chosen_at__isnull=False) | Q(number__lt=version.number))
    before = sound.order_by(F("chosen_at").desc(nulls_last=True), "-number").first()
    if before:
        message = gettext_noop(
            "Version %(faulty)d was taken off the ladder, so version %(sound)d plays again. %(reason)s"
        )
        _play(bot, before, message % {"faulty": version.number, "sound": before.number, "reason": reason})
        if bot.latest_id == version.pk:
            change(bot, latest=before)
    elif not bot.paused:
        change(bot, paused=True, paused_for_faults=True, pause_reason=reason, fallback_reason="")
