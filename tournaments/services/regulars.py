"""Who is likely to come to a club night, and with whom."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef

from tournaments.models import Entry, Person, Player, Tournament
from tournaments.services.players import Directory

RECENT_EVENTS = 8


@dataclass
class Regular:
    """One of the club's people who could be entered."""

    person: Person
    # How many events ago they last came, from 0, or None if not lately.
    events_ago: int | None = None
    last_partner: int | None = None
    has_namesake: bool = False

    def __str__(self) -> str:
        return f"{self.person} · {self.person.reminder}" if self.has_namesake else str(self.person)


def regulars(tournament: Tournament) -> list[Regular]:
    """The club's people who are not in this event, by name. Online, only those with accounts."""
    directory = Directory(tournament)
    people = sorted(directory.people.everyone, key=lambda person: person.search_key)
    spellings = Counter(person.search_key for person in people)
    found = {
        person.pk: Regular(person, has_namesake=spellings[person.search_key] > 1)
        for person in people
        if not directory.is_in(person) and (person.user_id or tournament.is_in_person)
    }
    events = _recent_events(tournament)
    came = Player.objects.filter(entry__tournament__in=events, replaced=False, person__isnull=False)
    rows = came.filter(entry__status=Entry.Status.CHECKED_IN).values_list(
        "entry__tournament", "entry", "person"
    )
    entries = defaultdict(list)
    for event, entry, person in rows:
        entries[events.index(event), entry].append(person)
    for (events_ago, _entry), together in sorted(entries.items(), reverse=True):
        for person in found.keys() & together:
            found[person].events_ago = events_ago
            partners = [other for other in together if other != person]
            if partners:
                found[person].last_partner = partners[0]
    return list(found.values())


def any_regulars(tournament: Tournament) -> bool:
    """Whether there is anyone to tick. On a club's first night there is not."""
    entered = Player.objects.filter(entry__tournament=tournament, person__isnull=False).values("person")
    people = Person.objects.named().filter(club=tournament.club_id).exclude(pk__in=entered)
    return (people if tournament.is_in_person else people.exclude(user=None)).exists()


def _recent_events(tournament: Tournament) -> list[int]:
    begun = tournament.club.tournaments.exclude(pk=tournament.pk).exclude(
        status=Tournament.Status.REGISTRATION
    )
    had_people = Exists(Player.objects.filter(entry__tournament=OuterRef("pk"), person__isnull=False))
    latest = begun.filter(had_people).order_by(F("played_on").desc(nulls_last=True), "-pk")
    return list(latest.values_list("pk", flat=True)[:RECENT_EVENTS])


def usual_pairs(among: Sequence[Regular]) -> tuple[list[tuple[Regular, Regular]], list[Regular]]:
    """Those who were each other's last partner, and everyone else."""
    left = {one.person.pk: one for one in among}
    pairs = []
    for one in among:
        partner = left.get(one.last_partner or 0)
        if partner and one.person.pk in left and partner.last_partner == one.person.pk:
            pairs.append((left.pop(one.person.pk), left.pop(partner.person.pk)))
    return pairs, list(left.values())
