"""How tables and matches hear of scores, and of changes to accounts."""

import contextlib
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.kinds import Fact, page_of
from accounts.signals import (
    account_deleting,
    account_described,
    account_exporting,
    account_renamed,
    person_blocked,
    suspension_changed,
)
from accounts.site_names import ANONYMOUS
from core.live import publish
from core.refusals import Refusal
from games.models import ChatLine, Match, Seat, Table
from games.services import chat, luck, redacting
from games.services.tables import own_tables
from games.signals import score_taken
from games.tables import store
from games.tables.machine.play import ShowScorecard
from games.tables.machine.seating import FollowAccount, ForgetAccount, Leave

LINES_DESCRIBED = 10


@receiver(score_taken)
def show_scorecards(matches: list[Match], **kwargs: Any) -> None:
    """Puts each scorecard in its table's log, so that everyone there hears of it."""
    by_id = {match.pk: match for match in matches if match.source == "table"}
    for table_id, match_id in Table.objects.filter(match__in=by_id).order_by("pk").values_list("pk", "match"):
        match = by_id[match_id]
        store.run(table_id, ShowScorecard(match_id, match.scorecard, match.stand_ins))


@receiver(score_taken)
def queue_luck(matches: list[Match], **kwargs: Any) -> None:
    """Only the job's row is written with the score. The work comes later, on another queue."""
    played = [match.pk for match in matches if match.source == "table"]
    if played:
        luck.request_luck_of_people(played)


@receiver(post_save, sender=Table)
def call_players(instance: Table, created: bool, **kwargs: Any) -> None:
    """An event's new table calls its people, wherever on the site they are."""
    if created and instance.tournament and not instance.open_hands:
        publish(store.CALLS_TOPIC)


@receiver(post_save, sender=User)
def follow_account(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    """A new name reaches the account's seats at once: after the commit, since tables are locked last."""
    if created or (update_fields and not {"username", "display_name"} & set(update_fields)):
        return
    playing = Table.objects.filter(seats__user=instance, status__in=Table.UNFINISHED)
    for table_id in playing.values_list("pk", flat=True):
        transaction.on_commit(
            partial(store.run, table_id, FollowAccount(instance.pk, instance.username, instance.name))
        )


@receiver(account_renamed)
def show_new_name(user: User, **kwargs: Any) -> None:
    """A moderator's name for someone goes on every seat that they have had, and on their chat."""
    redacting.rename_seats(Seat.objects.filter(user=user), lambda seat: {"name": user.name})
    redacting.redraw(Table.objects.filter(status__in=Table.UNFINISHED, chat__user=user))


@receiver(suspension_changed)
def leave_tables(user: User, **kwargs: Any) -> None:
    """Nobody is kept waiting for someone who has been suspended."""
    if not user.is_active:
        _unseat(user, Table.objects.filter(status__in=Table.UNFINISHED))


@receiver(person_blocked)
def show_out(blocker: User, blocked: User, **kwargs: Any) -> None:
    """The blocked leave the blocker's waiting rooms, and their chat goes from the blocker's pages."""
    _unseat(blocked, Table.objects.filter(maker=blocker, status=Table.Status.WAITING))
    redacting.redraw(
        Table.objects.filter(status__in=Table.UNFINISHED, seats__user=blocker, chat__user=blocked)
    )


def _unseat(user: User, tables: QuerySet[Table]) -> None:
    def leave() -> None:
        for table_id in list(
            tables.filter(seats__user=user, seats__joined=True).values_list("pk", flat=True)
        ):
            with contextlib.suppress(Refusal):  # they have just left by themselves
                store.run(table_id, Leave(user.pk))

    transaction.on_commit(leave)


@receiver(account_described)
def describe_chat(user: User, facts: list[Fact], **kwargs: Any) -> None:
    """Shows a moderator what someone has lately typed."""
    typed = chat.open_to_moderators().filter(user=user).exclude(text="")
    for line in typed.order_by("-pk")[:LINES_DESCRIBED]:
        url = page_of("chat", line.pk)
        facts.append(Fact(_("Said at table %(number)d") % {"number": line.table_id}, line.text, url))


@receiver(account_exporting)
def export_play(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    """Adds the account's matches and chat."""
    export["matches"] = [
        {"id": own.match_id, "seat": own.seat, "scorecard": own.match.scorecard, "record": own.match.record}
        for own in user.match_seats.select_related("match").order_by("match_id")
    ]
    lines = ChatLine.objects.filter(user=user).order_by("pk")
    export["chat"] = [
        {"table": one.table_id, "text": one.text or one.preset, "at": one.at.isoformat()} for one in lines
    ]


@receiver(account_deleting)
def anonymise_matches(user: User, **kwargs: Any) -> None:
    """This comes before the apps above lock anything, since matches are locked first."""
    _anonymise(user.match_seats.order_by("match").values_list("match", "seat"))


@receiver(pre_delete, sender=User)
def anonymise_seats(instance: User, **kwargs: Any) -> None:
    """This comes after every other app's part, since tables are locked last."""
    seats = dict(instance.table_seats.values_list("table", "number"))
    for table_id in Table.objects.filter(own_tables(instance)).order_by("pk").values_list("pk", flat=True):
        store.run(table_id, ForgetAccount(instance.pk, ANONYMOUS))
    # A match that ended meanwhile has the name too, and may not be locked after its table.
    ended = Table.objects.filter(pk__in=seats, match__seats__user=instance).values_list(
        "pk", "match", "match__players"
    )
    late = [(match, seats[table]) for table, match, names in ended if names[seats[table]] != ANONYMOUS]
    transaction.on_commit(lambda: _anonymise(late))


@transaction.atomic
def _anonymise(seats: Iterable[tuple[int, int]]) -> None:
    for match_id, number in seats:
        match = Match.objects.select_for_update().only("players").get(pk=match_id)
        match.players[number] = ANONYMOUS
        match.save(update_fields=["players"])
