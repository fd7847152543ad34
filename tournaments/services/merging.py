"""Making two of a club's people one, and two again."""

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, Refusal
from tournaments.models import Entry, Person, Player, SideMember, Tournament
from tournaments.services.names import ClubPeople
from tournaments.services.people import events_of, holding, require_named, touch_events

MOST_DUPLICATES = 200


def merge(user: Viewer, person: Person, into: Person | None) -> Person:
    """All of one person's results become the other's. Earlier events keep the names that were entered."""
    require_director(user, person.club)
    if into is None or into.club_id != person.club_id or into.pk == person.pk:
        raise Refusal(_("Choose another of this club's people to merge with."))
    with holding(person, into):
        # Sent twice, it has been done.
        if person.merged_into_id != into.pk:
            absorb(person, into)
    return into


def absorb(person: Person, into: Person) -> None:
    """As `merge`, for a caller who is `holding` both."""
    require_named(person)
    require_named(into)
    if person.user and into.user and not (person.user.is_guest or into.user.is_guest):
        raise Conflict(_("Each of them is linked to an account. Unlink one first."), code="two_accounts")
    touch_events(events_of(person.players.all()))
    event = _event_with_both(person, into)
    if event:
        message = _("%(one)s and %(other)s are both in “%(event)s”, so they cannot be one person.")
        raise Conflict(message % {"one": person, "other": into, "event": event}, code="same_event")
    person.players.filter(merged_from=None).update(merged_from=person)
    person.players.update(person=into)
    person.claims.all().delete()
    account = person.user
    person.merged_into = into
    person.user_before_merge = account
    person.user = None
    person.save()
    if account and (into.user is None or (into.user.is_guest and not account.is_guest)):
        into.user = account
        into.save()


def _event_with_both(person: Person, other: Person) -> Tournament | None:
    """Two who were drawn in one round, or are both due in an event, are two people."""
    seated = SideMember.objects.filter(absent=False, pairing__round__published_at__isnull=False)
    rounds = seated.filter(player__person=other).values("pairing__round")
    drawn = seated.filter(player__person=person, pairing__round__in=rounds).values("pairing__tournament")
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    due = unfinished.filter(pk__in=_events_in(person)).filter(pk__in=_events_in(other))
    return Tournament.objects.filter(pk__in=drawn).first() or due.first()


def _events_in(person: Person) -> QuerySet[Player, int]:
    playing = person.players.filter(replaced=False).exclude(entry__status=Entry.Status.WITHDRAWN)
    return playing.values_list("entry__tournament", flat=True)


def with_merged(person: Person) -> list[int]:
    """The ids of a person and of all who were merged into them, at any remove."""
    found = [person.pk]
    latest = found
    while latest:
        latest = list(Person.objects.filter(merged_into__in=latest).values_list("pk", flat=True))
        found = found + latest
    return found


def undo_merge(user: Viewer, person: Person) -> Person:
    """Gives a merged person back their results and account. Entries made since the merge stay where they are."""
    require_director(user, person.club)
    with holding(person):
        into = person.merged_into
        if into is None:
            raise Conflict(_("%(name)s is not merged with anyone.") % {"name": person}, code="not_merged")
        if into.merged_into_id:
            message = _("%(name)s has since been merged too. Undo that first.")
            raise Conflict(message % {"name": into}, code="merged")
        require_named(into)
        players = Player.objects.filter(person=into, merged_from__in=with_merged(person))
        touch_events(events_of(players))
        players.update(person=person)
        person.players.filter(merged_from=F("person")).update(merged_from=None)
        account = person.user_before_merge
        if account and into.user == account:
            into.user = None
            into.save()
        if account and not account.people.filter(club=person.club_id).exists():
            person.user = account
        person.merged_into = None
        person.user_before_merge = None
        person.save()
    return person


def lookalikes(people: ClubPeople, person: Person) -> list[Person]:
    """Others who may be the same person."""
    found = [*people.namesakes(person.name), *people.near(person.name)]
    return [other for other in dict.fromkeys(found) if other != person]


def likely_duplicates(club_id: int) -> list[tuple[Person, Person]]:
    """Pairs who may be one person, the newer first. Those with a note each have been told apart."""
    people = ClubPeople(club_id)
    pairs = []
    for person in people.everyone:
        for other in lookalikes(people, person):
            if other.pk < person.pk and not (person.note and other.note):
                pairs.append((person, other))
        if len(pairs) >= MOST_DUPLICATES:
            break
    return [pair for pair in pairs if not _event_with_both(*pair)]
