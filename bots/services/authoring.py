"""What an author does with their bots."""

import re

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Max, Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import site_names
from accounts.likeness import skeleton
from accounts.models import User
from accounts.moderation.acts import forget_subject
from accounts.services.names import refuse_removed, refuse_reserved
from accounts.viewers import Viewer
from bots import limits
from bots.ladder.names import CHECK_VERSION, LADDER_TOPIC
from bots.models import Bot, BotLog, LadderSeason, Upload, Version
from bots.models.bot import key_of
from bots.services import lineup
from bots.services.availability import require_uploads
from bots.services.renaming import spread_name
from bots.uploads import BadUpload, OversizeUpload, Source, read_upload
from core.jobs import enqueue
from core.live import publish
from core.ratelimit import spend
from core.refusals import Conflict, Forbidden, NotFound, Refusal, TooLarge
from core.text import clean_name, spellings
from engine.players import BUILT_IN
from engine.seats import built_in_named

DELETED_NAME = site_names.DELETED_BOT


def bot_numbered(bot_id: int) -> Bot:
    """The bot with this id, or NotFound."""
    bot = Bot.objects.filter(pk=bot_id).select_related("owner", "latest", "playing").first()
    if bot is None:
        raise NotFound(_("There is no such bot."))
    return bot


def owns(user: Viewer, bot: Bot) -> bool:
    """Whether this is the bot's author, and the bot is not deleted."""
    return bool(user.pk) and bot.owner_id == user.pk and not bot.deleted


def require_owner(user: Viewer, bot: Bot) -> None:
    """Refuse anyone but the bot's author."""
    if not owns(user, bot):
        raise Forbidden(_("Only this bot's author may do that."))


def version_numbered(bot: Bot, number: int) -> Version:
    """The bot's version with this number, or NotFound."""
    version = bot.versions.filter(number=number).first()
    if version is None:
        raise NotFound(_("This bot has no such version."))
    return version


def clean_bot_name(name: str) -> str:
    """A new name for a bot, as it is stored."""
    name = clean_name(name, limits.NAME_LENGTH)
    if re.search(r"[@:/\\]", name):
        raise Refusal(_("A bot's name may not hold @, : or a slash."))
    if (
        built_in_named(name)
        or skeleton(name) in map(skeleton, BUILT_IN)
        or key_of(name) == key_of(DELETED_NAME)
    ):
        raise Refusal(
            _("“%(name)s” is the name of a built-in bot. Choose another.") % {"name": name}, code="name_taken"
        )
    refuse_reserved(name)
    refuse_removed("bot", name)
    return name


def _own_bots_name(user: User, typed: str) -> str | None:
    """The name of the user's bot that this means. An older one's may hold characters that a new one's may not."""
    if len(typed) > 4 * limits.NAME_LENGTH:  # no stored name, however it is spaced or accented
        return None
    for spelling in spellings(typed):
        bot = user.bots.filter(key=key_of(spelling), deleted=False).first()
        if bot:
            return bot.name
    # Its author's scripts go on working when a built-in bot has taken its name.
    renamed = user.bots.filter(deleted=False).exclude(former_name="")
    return next((bot.name for bot in renamed if key_of(bot.former_name) == key_of(typed.strip())), None)


def upload(user: User, name: str, file: "UploadedFile[bytes]", unlisted: bool = False) -> Bot:
    """Makes a bot, or a new version of the user's own bot of that name, and queues its checking match."""
    if user.is_guest:
        raise Forbidden(_("A guest cannot upload a bot. Keep your account first, on your account page."))
    require_uploads()
    typed = name
    name = _own_bots_name(user, name) or clean_bot_name(name)
    source = _source_in(file)
    require_uploads(source.kind)
    archive = source.pack()
    # Entries of a zip can share their data, and a row far over the limit would not fit in a backup.
    if len(archive) > 1.5 * limits.UPLOAD_BYTES:
        raise TooLarge(_("A bot's file may be at most %(size)d MB.") % {"size": limits.UPLOAD_BYTES >> 20})
    with transaction.atomic():
        LadderSeason.lock_current()  # two uploads of one name take turns
        spend(f"upload:{user.pk}", limits.UPLOADS_PER_DAY, 24 * 3600)
        stored = (
            Version.objects.filter(bot__owner=user, bot__deleted=False).aggregate(size=Sum("size"))["size"]
            or 0
        )
        if stored + len(archive) > limits.STORED_BYTES_PER_OWNER:
            raise TooLarge(_("Your bots fill the space that one author has. Delete one first."))
        bot = _bot_for(user, name, unlisted)
        if bot.is_hidden:
            raise Conflict(_("A moderator has hidden this bot, so it takes no new version."), code="hidden")
        # Numbers go on from those of a deleted namesake, so that name@3 never means two programs.
        number = (Version.objects.filter(bot__key=bot.key).aggregate(last=Max("number"))["last"] or 0) + 1
        bot.latest = bot.versions.create(number=number, digest=source.digest, size=len(archive))
        # One who uploads under the former name has not heard yet.
        bot.rename_is_news &= key_of(typed.strip()) == key_of(bot.former_name)
        bot.save(update_fields=["latest", "rename_is_news"])
        Upload.objects.create(version=bot.latest, archive=archive, entry=source.entry)
        enqueue(CHECK_VERSION, bot.latest.pk, {"version": bot.latest.pk}, account=f"user:{user.pk}")
        publish(LADDER_TOPIC)
    return bot


def _source_in(file: "UploadedFile[bytes]") -> Source:
    try:
        return read_upload(file.name or "", file.read(limits.UPLOAD_BYTES + 1))
    except OversizeUpload as error:
        raise TooLarge(str(error)) from None
    except BadUpload as error:
        raise Refusal(str(error), code="bad_upload") from None


def _bot_for(user: User, name: str, unlisted: bool) -> Bot:
    bot = Bot.objects.filter(key=key_of(name), deleted=False).first()
    if bot and bot.owner_id != user.pk:
        raise Refusal(
            _("Someone else has a bot called “%(name)s”. Choose another name.") % {"name": name},
            code="name_taken",
        )
    if bot is None and user.bots.filter(deleted=False).count() >= limits.BOTS_PER_OWNER:
        raise Refusal(_("You have %(most)d bots. Delete one first.") % {"most": limits.BOTS_PER_OWNER})
    return bot or Bot.objects.create(name=name, key=key_of(name), owner=user, is_unlisted=unlisted)


def set_paused(user: Viewer, bot: Bot, paused: bool) -> None:
    """The author pauses or resumes their bot."""
    require_owner(user, bot)
    if paused:
        lineup.change(
            bot, paused=True, paused_for_faults=False, pause_reason=gettext_noop("Its author has paused it.")
        )
    else:
        lineup.resume(bot)


def set_open_to_play(user: Viewer, bot: Bot, is_open: bool) -> None:
    """The author lets others seat their bot at friendly tables, or stops them. Matches under way go on."""
    require_owner(user, bot)
    lineup.change(bot, open_to_play=is_open)


def roll_back(user: Viewer, bot: Bot, number: int) -> None:
    """The author makes another accepted version the one that plays."""
    require_owner(user, bot)
    version = version_numbered(bot, number)
    if version.status != Version.Status.ACCEPTED:
        raise Conflict(_("That version has not passed its checking match."))
    lineup.choose(version)


@transaction.atomic
def delete_bot(user: Viewer, bot: Bot) -> None:
    """Its name, source and logs go. Its results stay, since other bots' ratings rest on them."""
    require_owner(user, bot)
    before = Bot.objects.select_for_update(no_key=True).get(pk=bot.pk).name
    Upload.objects.filter(version__bot=bot).delete()
    BotLog.objects.filter(version__bot=bot).delete()
    bot.versions.update(report="")
    lineup.change(bot, deleted=True, name=DELETED_NAME, owner=None, former_owner=user.pk, playing=None)
    lineup.change(bot, paused=True, pause_reason="", fallback_reason="")
    spread_name(Bot.objects.get(pk=bot.pk), before)
    forget_subject("bot", bot.pk, DELETED_NAME)
