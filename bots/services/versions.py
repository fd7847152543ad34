"""The stored versions behind bots' names."""

import re

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import F

from accounts.models import User
from bots.models import Bot, Version
from bots.models.bot import key_of
from bots.services.availability import runnable_here
from games.players import find_bot

# Weakest first, each with a guess at its cost for the matchmaker to start from.
BUILT_IN_COSTS = {"random": 0.01, "greedy": 0.01, "expert": 0.05, "master": 0.15}


def landmarks() -> dict[str, Version]:
    """The built-in bots' versions, made when first wanted."""
    versions = Version.objects.filter(bot__built_in=True).select_related("bot")
    found = {version.bot.name: version for version in versions}
    return {name: found.get(name) or _make_landmark(name) for name in BUILT_IN_COSTS}


@transaction.atomic
def _make_landmark(name: str) -> Version:
    bot, _made = Bot.objects.get_or_create(key=key_of(name), deleted=False, built_in=True, name=name)
    accepted = {"status": Version.Status.ACCEPTED, "cost": BUILT_IN_COSTS[name]}
    version, _made = bot.versions.get_or_create(number=1, defaults=accepted)
    bot.latest = version
    bot.playing = version
    bot.save(update_fields=["latest", "playing"])
    return version


def find_version(ref: str) -> Version | None:
    """The version that `name@3` pins, or that plays for `name`. It may since have been deleted."""
    if ref in BUILT_IN_COSTS:
        return landmarks()[ref]
    versions = Version.objects.select_related("bot")
    if pinned := re.fullmatch(r"(.+)@([0-9]{1,7})", ref):
        return versions.filter(bot__key=key_of(pinned[1]), number=int(pinned[2])).first()
    return versions.filter(bot__key=key_of(ref), bot__playing=F("pk")).first()


def runnable_version(name: str) -> Version:
    """The version that a user means as an opponent, which may be paused. Raises Refusal."""
    version = find_version(find_bot(name, even_paused=True).ref)
    assert version, "a version's row is never deleted"
    return version


def bot_names(user: User | AnonymousUser | None = None) -> list[str]:
    """The built-in bots, then the user's active uploads, then everyone else's."""
    uploads = (
        Version.objects.on_ladder()
        .filter(runnable_here(), bot__built_in=False)
        .values_list("bot__owner", "bot__name")
    )
    own = user.pk if user else None
    ordered = sorted(uploads, key=lambda bot: (bot[0] != own, bot[1].casefold()))
    return [*BUILT_IN_COSTS, *(name for _owner, name in ordered)]
