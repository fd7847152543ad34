"""Adding, finding and changing a club's people."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Club, User
from accounts.services.access import belongs_to, directs, require_director, visible_clubs
from accounts.services.names import refuse_removed
from accounts.viewers import Viewer
from core.live import publish
from core.refusals import Conflict, Forbidden, NotFound
from core.text import clean_name, searchable, visible
from tournaments import limits
from tournaments.models import Person, Player, Tournament
from tournaments.services.entry_names import following_players
from tournaments.services.names import save_new


def may_see_people(user: Viewer, club: Club) -> bool:
    """Whether the user may open the list of a club's people, and their pages."""
    return (club.is_public and club.people_are_public) or belongs_to(user, club)


def require_may_see_people(user: Viewer, club: Club) -> None:
    """Refuses an outsider, unless the club has opened its people's pages."""
    if not may_see_people(user, club):
        raise Forbidden(_("Only this club's members may see its people."))


def is_own(user: Viewer, person: Person) -> bool:
    """Whether the person is linked to this account."""
    return bool(user.pk) and person.user_id == user.pk


def find_person(user: Viewer, person_id: int) -> Person:
    """A person whose page this user may see. Anyone may see their own."""
    found = Person.objects.filter(pk=person_id, club__in=visible_clubs(user))
    person = found.select_related("club", "user").first()
    if person is None:
        raise NotFound(_("There is no such person, or their club is private."))
    if not is_own(user, person):
        require_may_see_people(user, person.club)
    return person


def search(club: Club, words: str = "") -> QuerySet[Person]:
    """The people whose name, or an earlier spelling of it, holds each of these words."""
    people = Person.objects.named().filter(club=club)
    for word in searchable(words[: limits.PLAYER_NAME]).split():
        spellings = Person.objects.filter(club=club, search_key__contains=word).values("merged_into")
        people = people.filter(Q(search_key__contains=word) | Q(pk__in=spellings))
    return people.select_related("user")


def members_without_a_person(club: Club) -> QuerySet[User]:
    """The club's members whose accounts are linked to none of its people."""
    return User.objects.filter(memberships__club=club).exclude(people__club=club)


def unsaved_person(club_id: int, name: str, note: str = "") -> Person:
    """Someone new, whoever else has the name."""
    return Person(club_id=club_id, name=clean_name(name, limits.PLAYER_NAME), note=_clean_note(note))


def _clean_note(note: str) -> str:
    return clean_name(note, limits.PERSON_NOTE) if visible(note) else ""


def add_person(user: Viewer, club: Club, name: str, note: str = "") -> Person:
    """Adds someone who has not entered an event yet."""
    require_director(user, club)
    person = unsaved_person(club.pk, name, note)
    person.added_by_hand = True
    save_new([person])
    return person


@contextmanager
def holding(*people: Person) -> Iterator[None]:
    """Reads these people of one club afresh, in a transaction. Changes to a club's people take turns."""
    with transaction.atomic():
        Club.objects.select_for_update(no_key=True).filter(pk=people[0].club_id).first()
        for person in people:
            try:
                person.refresh_from_db()
            except Person.DoesNotExist:
                raise NotFound(_("That person has been removed.")) from None
        yield


def require_named(person: Person) -> None:
    """Refuses a change to someone who has been merged or made anonymous."""
    if person.merged_into_id:
        raise Conflict(_("%(name)s has been merged with someone else.") % {"name": person}, code="merged")
    if person.is_anonymous:
        raise Conflict(_("This person has been made anonymous."), code="anonymous")


def touch_events(event_ids: Collection[int]) -> None:
    """Locks these events as a new revision, so that their pages, seasons and ratings follow the change."""
    events = Tournament.objects.filter(pk__in=event_ids)
    for event in events.select_for_update().order_by("pk").only("pk"):
        publish(event.topic)
    events.update(revision=F("revision") + 1)


def events_of(players: QuerySet[Player]) -> set[int]:
    """The ids of the events that these players are in."""
    return set(players.values_list("entry__tournament", flat=True))


def change_person(user: Viewer, person: Person, name: str | None = None, note: str | None = None) -> Person:
    """Corrects a person's name, or what tells them from a namesake, in all their events too."""
    require_director(user, person.club)
    with holding(person):
        require_named(person)
        before = person.label
        if name is not None:
            person.name = clean_name(name, limits.PLAYER_NAME)
            refuse_removed("person", person.name, subject_id=person.pk)
        if note is not None:
            person.note = _clean_note(note)
        person.save()
        if person.label != before:
            touch_events(events_of(person.players.all()))
            for player in person.players.exclude(name=person.label).select_related("entry"):
                with following_players(player.entry):
                    person.players.filter(pk=player.pk).update(name=person.label)
    return person


def remove_person(user: Viewer, person: Person) -> None:
    """Deletes someone who is in no event."""
    require_director(user, person.club)
    with holding(person):
        require_named(person)
        if person.players.exists():
            message = _("%(name)s has entered an event. Merge them, or make them anonymous, instead.")
            raise Conflict(message % {"name": person}, code="has_entries")
        person.delete()


def require_own_or_director(user: Viewer, person: Person) -> None:
    """Refuses anyone but the person themselves and their club's directors."""
    if not (is_own(user, person) or directs(user, person.club)):
        raise Forbidden(_("Only this person, or a director of their club, may do that."))
