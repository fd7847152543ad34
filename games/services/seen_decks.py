"""A backup holds the decks of the tables in play, so nobody has both a backup and a seat at one of them."""

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict
from games.models import SeenDecks, Table


def tables_with_seat(user: User) -> QuerySet[Table]:
    """The unfinished tables with a seat that is theirs: also one that is only kept, or that a stand-in plays."""
    return Table.objects.filter(status__in=Table.UNFINISHED, seats__user=user).order_by("pk")


@transaction.atomic
def allow_look(user: User) -> None:
    """Refuses someone who has a seat. Anyone else can from now on take none at the tables that are open."""
    if tables_with_seat(user).exists():
        message = _("A backup holds the decks, so you cannot download one while you have a seat at a table.")
        raise Conflict(message, code="seated")
    last_table = Table.objects.filter(status__in=Table.UNFINISHED).aggregate(last=Max("pk"))["last"]
    # With no table open nothing is written, so a backup can be fetched from a full disk.
    if last_table:
        SeenDecks.objects.update_or_create(user=user, defaults={"last_table": last_table})


def require_unseen(user_id: int, name: str, table_id: int) -> None:
    """Refuses a seat to someone who may know its cards. Call it in the transaction that seats them."""
    if SeenDecks.objects.filter(user=user_id, last_table__gte=table_id).exists():
        message = _(
            "%(name)s has downloaded a backup since this table was made, and a backup holds the decks. "
            "They can sit at any newer table."
        )
        raise Conflict(message % {"name": name}, code="seen_cards")
