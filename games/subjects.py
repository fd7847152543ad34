"""Lines of chat, as subjects of reports."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation.kinds import Fact, Fields, SubjectKind, register
from core.refusals import NotFound
from games.models import ChatLine, Table
from games.services import chat, redacting, tables

LINES_EACH_SIDE = 6


@register
class ChatKind(SubjectKind[ChatLine]):
    """Something said at a table."""

    name = "chat"
    title = gettext_lazy("Chat line")
    model = ChatLine
    hiding = gettext_lazy("It goes from the table's chat, also on the pages that are open now.")
    can_be_renamed = False

    def is_visible(self, request: HttpRequest, subject: ChatLine) -> bool:
        """Only to those in its room."""
        try:
            table = tables.table_for(request, subject.table_id)
        except NotFound:
            return False
        is_seated = table.seat_of(request.user.pk) is not None
        return not subject.is_hidden and is_seated == (subject.seat is not None)

    def is_open_to_moderators(self, subject: ChatLine) -> bool:
        """A private table's chat stays private until someone there complains."""
        return chat.open_to_moderators().filter(pk=subject.pk).exists()

    def label(self, subject: ChatLine) -> str:
        """What was said."""
        return chat.words_of(subject)

    def url(self, subject: ChatLine) -> str:
        """Its table."""
        return Table(pk=subject.table_id).get_absolute_url()

    def account(self, subject: ChatLine) -> User:
        """Who said it."""
        return subject.user

    def context(self, subject: ChatLine) -> list[Fact]:
        """What was said around it, in the same room."""
        room = ChatLine.objects.filter(
            table=subject.table_id, seat__isnull=subject.seat is None
        ).select_related("user")
        before = room.filter(pk__lt=subject.pk).order_by("-pk")[:LINES_EACH_SIDE]
        after = room.filter(pk__gt=subject.pk).order_by("pk")[:LINES_EACH_SIDE]
        where = _("Spectators' chat") if subject.seat is None else _("Players' chat")
        return [
            Fact(_("Table %(number)d") % {"number": subject.table_id}, where),
            *(
                Fact(line.user.name, chat.words_of(line), marked=line == subject)
                for line in [*reversed(before), subject, *after]
            ),
        ]

    def hidden(self, subject: ChatLine) -> Fields:
        """Its words stay, for moderators."""
        return {"is_hidden": True}

    def change(self, subject: ChatLine, fields: Fields) -> None:
        """Tell its table."""
        super().change(subject, fields)
        redacting.redraw(Table.objects.filter(pk=subject.table_id))
