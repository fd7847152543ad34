"""What a block means at a table. An event seats people by its draw, so there a block only hides chat."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.blocks import blocks_by
from core.refusals import Forbidden
from games.tables.machine.state import TableState


def require_welcome(table: TableState, user: User) -> None:
    """Refuses a seat to someone whom the table's maker, or anyone with a seat there, has blocked."""
    if table.tournament or table.seat_of(user.pk) or user.pk == table.maker_id:
        return
    if blocks_by([table.maker_id, *(seat.user_id for seat in table.seats)], among=[user.pk]):
        raise Forbidden(_("You cannot join this table."), code="blocked")


def require_company(maker: User, people: Collection[User]) -> None:
    """Refuses a table that would bring together two people of whom one has blocked the other."""
    party = {maker.pk, *(person.pk for person in people)}
    parted = {user_id for pair in blocks_by(party, among=party) for user_id in pair}
    for person in people:
        if person.pk in parted and person.pk != maker.pk:
            raise Forbidden(
                _("%(name)s cannot be seated at this table.") % {"name": person.name}, code="blocked"
            )


def left_out_of_rematch(table: TableState, user: User) -> set[int]:
    """The accounts whose seats a rematch leaves open: the blocked, and the suspended. Refuses one of them."""
    party = [table.maker_id, *(seat.user_id for seat in table.seats)]
    left_out = {blocked for _blocker, blocked in blocks_by(party, among=party)}
    if user.pk in left_out:
        raise Forbidden(_("You cannot play again at this table. Make a new one."), code="blocked")
    suspended = User.objects.filter(pk__in=[one for one in party if one], is_active=False)
    return left_out | set(suspended.values_list("pk", flat=True))


def require_hearing(table: TableState, user: User) -> None:
    """Refuses chat from someone whom the table's maker has blocked."""
    if blocks_by([table.maker_id], among=[user.pk]):
        raise Forbidden(_("You cannot chat at this table."), code="blocked")
