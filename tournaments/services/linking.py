"""Which account is which of a club's people: claims, approving them, and linking directly."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Club, User
from accounts.services.access import belongs_to, directs, require_director, visible_clubs
from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden, NotFound, Refusal
from tournaments import limits
from tournaments.models import AuditLine, Person, PersonClaim, Player, Tournament
from tournaments.services.merging import absorb
from tournaments.services.names import save_new
from tournaments.services.people import (
    events_of,
    holding,
    require_named,
    require_own_or_director,
    touch_events,
)
from tournaments.services.players import account_called

# What the log says when people put themselves into an event.
OWN_DOING = ("registered", "wait_listed", "partnered")


def open_claims(club: Club) -> QuerySet[PersonClaim]:
    """Those that await a director."""
    return PersonClaim.objects.filter(person__club=club, declined=False).select_related("person", "user")


def find_claim(user: Viewer, claim_id: int) -> PersonClaim:
    """A claim that awaits this director."""
    found = PersonClaim.objects.filter(pk=claim_id, declined=False, person__club__in=visible_clubs(user))
    found_claim = found.select_related("person__club", "user").first()
    if found_claim is None:
        raise NotFound(_("That claim has been settled or withdrawn."))
    require_director(user, found_claim.person.club)
    return found_claim


def claim(user: User, person: Person) -> None:
    """A member says that they are this person. A director needs nobody's approval."""
    if not belongs_to(user, person.club):
        raise Forbidden(_("Only a member of this club may claim one of its people."))
    with holding(person):
        if person.user_id == user.pk:
            return
        _require_unlinked(person)
        if directs(user, person.club):
            _link(person, user)
            return
        open_claims(person.club).filter(user=user).exclude(person=person).delete()
        PersonClaim.objects.update_or_create(person=person, user=user, defaults={"declined": False})


def withdraw_claim(user: User, person: Person) -> None:
    """A member takes back their claim."""
    person.claims.filter(user=user, declined=False).delete()


def approve(user: Viewer, asked: PersonClaim) -> Person:
    """Links the account that made a claim."""
    require_director(user, asked.person.club)
    with holding(asked.person):
        _link(asked.person, asked.user)
    return asked.person


def decline(user: Viewer, asked: PersonClaim) -> None:
    """The account is someone else. What it entered by itself in this person's name goes to a person of its own."""
    person = asked.person
    account = asked.user
    require_director(user, person.club)
    with holding(person):
        if not person.claims.filter(pk=asked.pk).update(declined=True):
            return
        players = person.players.filter(user=account)
        touch_events(events_of(players))
        own_doing = AuditLine.objects.filter(actor=account, action__in=OWN_DOING).values("tournament")
        theirs = players.filter(
            Q(entry__tournament__in=own_doing) | ~Q(entry__tournament__venue=Tournament.Venue.IN_PERSON)
        )
        if theirs.exists():
            own = account.people.filter(club=person.club_id).first()
            own = own or Person(club=person.club, name=account.name[: limits.PLAYER_NAME], user=account)
            save_new([own])
            theirs.update(person=own, merged_from=None)
        players.update(user=None)


def link(user: Viewer, person: Person, username: str) -> Person:
    """A director says which member this person is."""
    require_director(user, person.club)
    account = account_called(username)
    if account is None or not belongs_to(account, person.club):
        raise Refusal(_("No member of this club has the username “%(name)s”.") % {"name": username})
    with holding(person):
        _link(person, account)
    return person


def _require_unlinked(person: Person) -> None:
    require_named(person)
    if person.user and not person.user.is_guest:
        raise Conflict(_("%(name)s is linked to an account already.") % {"name": person}, code="linked")


def _link(person: Person, account: User) -> None:
    """If the account has played here as another person, that one is merged into this."""
    if person.user == account:
        return
    _require_unlinked(person)
    other = account.people.filter(club=person.club_id).first()
    if other:
        absorb(other, person)
    person.user = account
    person.save()
    person.claims.all().delete()
    open_claims(person.club).filter(user=account).delete()
    has_place = Player.objects.filter(user=account, replaced=False).values("entry__tournament")
    players = _in_person(person).filter(user=None).exclude(entry__tournament__in=has_place)
    touch_events(events_of(person.players.all()))
    players.update(user=account)


def unlink(user: Viewer, person: Person) -> Person:
    """The person keeps their results. Online, the account keeps its seats."""
    require_own_or_director(user, person)
    with holding(person):
        if person.user:
            touch_events(events_of(person.players.all()))
            _in_person(person).filter(user=person.user).update(user=None)
            PersonClaim.objects.update_or_create(person=person, user=person.user, defaults={"declined": True})
            person.user = None
            person.save()
    return person


def _in_person(person: Person) -> QuerySet[Player]:
    return person.players.filter(entry__tournament__venue=Tournament.Venue.IN_PERSON)
