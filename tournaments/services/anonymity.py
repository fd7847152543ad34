"""Making a person anonymous, on request or when their account is deleted. Their results stay."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.acts import forget_subject
from accounts.site_names import ANONYMOUS
from accounts.viewers import Viewer
from core.refusals import Conflict
from core.text import searchable
from games.models import ChatLine, MatchSeat, Table
from games.tables import store
from games.tables.machine.seating import ForgetAccount
from tournaments.models import AuditLine, Entry, Pairing, Person, PersonClaim, Player, Tournament
from tournaments.services import scrubbing
from tournaments.services.merging import with_merged
from tournaments.services.names import drop_unused
from tournaments.services.people import events_of, holding, require_named, require_own_or_director
from tournaments.services.players import NOBODY_YET

# What a player, and not only a director, does in an event.
PLAYERS_ACTIONS = (
    *("registered", "wait_listed", "partnered", "declined", "checked_in", "withdrew"),
    *("card_saved", "reported", "confirmed", "disputed", "bot_sent"),
)


def anonymise(user: Viewer, person: Person) -> Person:
    """Takes a person's name and account off everything in their club. It cannot be undone."""
    require_own_or_director(user, person)
    with holding(person):
        if person.is_anonymous:
            return person
        require_named(person)
        due = person.players.filter(replaced=False).exclude(
            entry__tournament__venue=Tournament.Venue.IN_PERSON
        )
        due = due.exclude(entry__status=Entry.Status.WITHDRAWN)
        if due.exclude(entry__tournament__status=Tournament.Status.FINISHED).exists():
            raise Conflict(_("They are in an online event that is not over. Withdraw them first."))
        events = events_of(person.players.all())
        accounts = list(User.objects.filter(tournament_players__person=person).distinct())
        if person.user:
            _drop_invitations(person.user, entry__tournament__club=person.club_id)
        forget(person)
        for account in accounts:
            _detach(account, events)
    return person


@transaction.atomic
def rename_everywhere(person: Person, name: str) -> None:
    """Gives a person another name, and leaves none of their old ones, even in logs."""
    spellings = Person.objects.filter(pk__in=with_merged(person))
    names = {text for one in spellings for text in (one.name, one.label)}
    names.update(person.players.values_list("name", flat=True))
    scrubbing.rename_players(person.players.all(), name, names)
    scrubbing.rename_in_other_logs(person.club_id, names, name)
    spellings.update(name=name, note="", search_key=searchable(name))
    person.refresh_from_db()


@transaction.atomic
def forget(person: Person) -> None:
    """Leaves a person with their results alone. The caller has checked that this is wanted."""
    rename_everywhere(person, ANONYMOUS)
    person.players.update(user=None)
    PersonClaim.objects.filter(person=person).delete()
    forget_subject("person", person.pk, ANONYMOUS)
    Person.objects.filter(pk__in=with_merged(person)).update(
        is_anonymous=True, user=None, user_before_merge=None
    )
    person.refresh_from_db()


def _detach(account: User, events: set[int]) -> None:
    """An account that lives on must not lead back to the person, by a log, a replay or a table."""
    AuditLine.objects.filter(tournament__in=events, actor=account, action__in=PLAYERS_ACTIONS).update(
        actor=None
    )
    tables = Table.objects.filter(pk__in=Pairing.objects.filter(tournament__in=events).values("table"))
    MatchSeat.objects.filter(user=account, match__in=tables.values("match")).delete()
    ChatLine.objects.filter(user=account, table__in=tables).delete()
    for table_id in tables.filter(seats__user=account).order_by("pk").values_list("pk", flat=True):
        store.run(table_id, ForgetAccount(account.pk, ANONYMOUS))


def _drop_invitations(user: User, **where: int) -> None:
    invitations = user.partner_invitations.filter(**where)
    scrubbing.rename_players(invitations, NOBODY_YET)
    invitations.update(invited=None)


def forget_account(user: User) -> None:
    """For an account that is being deleted: its person in each club, and any other place that it held."""
    _drop_invitations(user)
    for person in user.people.order_by("club"):
        forget(person)
    # These were taken for someone whom no director has said that they are, and who keeps their name.
    for person in Person.objects.filter(players__user=user).distinct().order_by("club"):
        nobody = Person.objects.create(club_id=person.club_id, name=ANONYMOUS, is_anonymous=True)
        Player.objects.filter(person=person, user=user).update(person=nobody, merged_from=None)
        scrubbing.rename_players(nobody.players.all(), ANONYMOUS)
        drop_unused([person.pk])
