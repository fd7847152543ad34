"""Uploaded bots, as subjects of reports."""

from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation.kinds import Fact, Fields, SubjectKind, missing, register
from bots.models import Bot
from bots.models.bot import key_of
from bots.services import authoring, listing, renaming
from core.refusals import Conflict


@register
class BotKind(SubjectKind[Bot]):
    """Somebody's bot."""

    name = "bot"
    title = gettext_lazy("Bot")
    model = Bot
    hiding = gettext_lazy("It leaves the ladder and cannot be seated, and its name goes from its results.")

    def find(self, subject_id: int, lock: bool = False) -> Bot:
        """The built-in bots and the deleted ones are nobody's."""
        bot = super().find(subject_id, lock)
        if bot.built_in or bot.deleted:
            raise missing()
        return bot

    def is_visible(self, request: HttpRequest, subject: Bot) -> bool:
        """An unlisted bot is its author's secret."""
        return listing.visible_bots(request.user).filter(pk=subject.pk).exists()

    def account(self, subject: Bot) -> User | None:
        """Its author."""
        return subject.owner

    def context(self, subject: Bot) -> list[Fact]:
        """Its history, without its source or logs."""
        return [
            Fact(_("First uploaded"), date_format(subject.created_at)),
            Fact(_("Versions"), str(subject.versions.count())),
            Fact(_("Status"), str(subject.status.label)),
        ]

    def renamed(self, subject: Bot, name: str) -> Fields:
        """A new name, by the rules that hold for its author."""
        return {"name": authoring.clean_bot_name(name)}

    def hidden(self, subject: Bot) -> Fields:
        """Nameless, and off the ladder."""
        return {"name": f"Hidden bot {subject.pk}", "is_hidden": True}

    def change(self, subject: Bot, fields: Fields) -> None:
        """Rewrite every reference to its versions."""
        before = subject.name
        name = fields.get("name", before)
        key = key_of(name)
        # A deleted namesake's versions count too, since name@3 may never mean two programs.
        namesakes = Bot.objects.filter(key=key).exclude(pk=subject.pk)
        numbers = subject.versions.values("number")
        if (
            namesakes.filter(deleted=False).exists()
            or namesakes.filter(versions__number__in=numbers).exists()
        ):
            raise Conflict(_("Another bot has or had that name. Choose another."), code="name_taken")
        super().change(subject, {**fields, "key": key})
        renaming.spread_name(subject, before)
