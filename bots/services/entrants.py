"""Finding a bot by name, for a tournament entry, a seat or a challenge."""

import re
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from bots.models import Bot, Version
from bots.models.bot import key_of
from bots.services.availability import require_uploads, why_no_uploads
from core.refusals import Refusal
from core.text import tidy
from engine.players import LEVELS

# Weakest first, each with a guess at its cost for the matchmaker to start from.
BUILT_IN_COSTS = {"random": 0.01, "greedy": 0.01, "expert": 0.05}


@dataclass(frozen=True)
class Entrant:
    name: str
    ref: str  # pins the version: store this
    built_in: bool
    owner_id: int | None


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
    bot.latest = bot.playing = version
    bot.save(update_fields=["latest", "playing"])
    return version


def built_in_named(name: str) -> str | None:
    name = LEVELS.get(name.casefold(), name.casefold())
    return name if name in BUILT_IN_COSTS else None


def find_version(ref: str) -> Version | None:
    """The version that `name@3` pins, or that plays for `name`. It may since have been deleted."""
    ref = tidy(ref).removeprefix("bot:")
    if built_in := built_in_named(ref):
        return landmarks()[built_in]
    versions = Version.objects.select_related("bot")
    if pinned := re.fullmatch(r"(.+)@([0-9]{1,7})", ref):
        return versions.filter(bot__key=key_of(pinned[1]), number=int(pinned[2])).first()
    return versions.filter(bot__key=key_of(ref), bot__playing=F("pk")).first()


def runnable_version(ref: str) -> Version:
    version = find_version(ref)
    if version is None or version.bot.deleted or version.status != Version.Status.ACCEPTED:
        message = _("There is no bot called “%(name)s” that has passed its checking match.")
        raise Refusal(message % {"name": tidy(ref)[:50]}, code="unknown_bot")
    if not version.bot.built_in:
        require_uploads()
    return version


def entrant_named(name: str) -> Entrant:
    if built_in := built_in_named(tidy(name).removeprefix("bot:")):
        return Entrant(built_in, built_in, built_in=True, owner_id=None)
    version = runnable_version(name)
    if version.bot.paused:
        raise Refusal(_("The bot “%(name)s” is paused.") % {"name": version.bot.name}, code="bot_paused")
    return Entrant(version.bot.name, version.ref, version.bot.built_in, version.bot.owner_id)


def entrant_names(user: User | AnonymousUser | None = None) -> list[str]:
    """The built-in bots, then the user's active uploads, then everyone else's."""
    if why_no_uploads():
        return list(BUILT_IN_COSTS)
    uploads = Version.objects.on_ladder().filter(bot__built_in=False).values_list("bot__owner", "bot__name")
    own = user.pk if user else None
    ordered = sorted(uploads, key=lambda bot: (bot[0] != own, bot[1].casefold()))
    return [*BUILT_IN_COSTS, *(name for _owner, name in ordered)]
