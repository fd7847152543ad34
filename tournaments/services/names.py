"""Finding a club's people by name: who a name means, and who it might have been meant for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

import regex  # type: ignore[import-untyped, unused-ignore]
from django.utils.translation import gettext as _

from core.refusals import Conflict, Refusal
from core.text import clean_name, plain_spelling, searchable
from tournaments import limits
from tournaments.models import Person

MOST_NEAR = 5
# In shorter names, one letter for another makes another name: Tom and Tim, Mary and Mark.
SHORTEST_WITH_A_WRONG_LETTER = 5
SHORTEST_WITH_A_LOST_LETTER = 4
_WORD = regex.compile(r"\w+")
_NUMBER = regex.compile(r"\d+")


class ClubPeople:
    """A club's people, read once, for looking up any number of names."""

    def __init__(self, club_id: int) -> None:
        self.club_id = club_id

    @cached_property
    def _rows(self) -> dict[int, Person]:
        people = Person.objects.filter(club=self.club_id, is_anonymous=False).select_related("user")
        return {person.pk: person for person in people.order_by("pk")}

    @cached_property
    def everyone(self) -> list[Person]:
        """Without the merged and the anonymous, oldest first."""
        return [person for person in self._rows.values() if person.merged_into_id is None]

    @cached_property
    def by_account(self) -> dict[int | None, Person]:
        """Those who have an account, by its id."""
        return {person.user_id: person for person in self.everyone if person.user_id}

    @cached_property
    def _by_key(self) -> dict[str, list[Person]]:
        found: dict[str, list[Person]] = defaultdict(list)
        for row in self._rows.values():
            person = row
            # A spelling that was merged away still means its person.
            while person.merged_into_id in self._rows:
                person = self._rows[person.merged_into_id]
            for key in {row.search_key, searchable(row.name) if row.note else row.search_key}:
                if person.merged_into_id is None and person not in found[key]:
                    found[key].append(person)
        return found

    @cached_property
    def _by_form(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for key in self._by_key:
            for form in _loose_forms(key):
                found[form].append(key)
        return found

    def namesakes(self, name: str) -> list[Person]:
        """Those of this name, whatever the accents, case or apostrophe."""
        return self._by_key.get(searchable(name), [])

    def called(self, name: str) -> list[Person]:
        """As `namesakes`, but any who have just these accents come alone."""
        found = self.namesakes(name)
        return [person for person in found if is_spelled(person, name)] or found

    def resolve(self, name: str, taken: Collection[int | None] = ()) -> Person:
        """The person of this name whose id is not `taken`, or else a new one for `save_new` to store."""
        name = clean_name(name, limits.PLAYER_NAME)
        free = (person for person in self.called(name) if person.pk not in taken)
        return next(free, None) or Person(club_id=self.club_id, name=name)

    def near(self, name: str) -> list[Person]:
        """Those for whom this could be a slip or a short form: Jon Smith, J. Smith or Smith, John for John Smith."""
        key = searchable(name)
        others = {other for form in _loose_forms(key) for other in self._by_form.get(form, ())}
        close = [other for other in sorted(others - {key}) if _is_close(key, other)]
        return list(dict.fromkeys(person for other in close for person in self._by_key[other]))[:MOST_NEAR]


def is_spelled(person: Person, name: str) -> bool:
    """Whether this is their name with its accents, in any case and with any apostrophe."""
    return plain_spelling(name) in (plain_spelling(person.name), plain_spelling(person.label))


def _less_a_letter(text: str) -> set[str]:
    return {text, *(text[:place] + text[place + 1 :] for place in range(len(text)))}


def _loose_forms(key: str) -> set[str]:
    """Two names that are close have one of these in common, so that no name is compared with all the rest."""
    words = _WORD.findall(key) or [key]
    forms = _less_a_letter("".join(words)) | {
        words[0],
        f"{words[0][:1]} {words[-1]}",
        " ".join(sorted(words)),
    }
    # Player 1 is not a slip for Player 2.
    numbers = " ".join(_NUMBER.findall(key))
    return {f"{form}#{numbers}" for form in forms}


def _is_close(key: str, other: str) -> bool:
    short, long = sorted((_WORD.findall(key), _WORD.findall(other)), key=lambda words: len("".join(words)))
    if not short:
        return False
    if sorted(short) == sorted(long) or short == long[:1]:
        return True
    if len(short) == len(long) > 1 and all(map(str.startswith, long, short)):
        return True
    few = "".join(short)
    many = "".join(long)
    shortest = SHORTEST_WITH_A_WRONG_LETTER if len(few) == len(many) else SHORTEST_WITH_A_LOST_LETTER
    return len(many) >= shortest and not _less_a_letter(few).isdisjoint(_less_a_letter(many))


def require_room(club_id: int, more: int) -> None:
    """Refuses to take a club past its limit of people."""
    if Person.objects.filter(club=club_id).count() + more > limits.PEOPLE:
        raise Refusal(_("A club holds at most %(most)d people.") % {"most": limits.PEOPLE})


def save_new(people: Iterable[Person]) -> None:
    """Stores those of a club's people who are new, and refuses if any other has gone since it was read."""
    distinct = list({id(person): person for person in people}.values())
    known = {person.pk for person in distinct if person.pk}
    if known and Person.objects.named().filter(pk__in=known).count() != len(known):
        raise Conflict(_("One of these people has just been merged or removed. Try again."))
    new = [person for person in distinct if not person.pk]
    if not new:
        return
    require_room(new[0].club_id, len(new))
    accounts = [person.user_id for person in new if person.user_id]
    if accounts and Person.objects.filter(club=new[0].club_id, user__in=accounts).exists():
        raise Conflict(_("One of these people has just been added to the club. Try again."))
    for person in new:
        person.search_key = searchable(person.label)
    Person.objects.bulk_create(new)


def drop_unused(people: Iterable[int | None]) -> None:
    """Deletes any of these who were made for an entry that they are no longer in, as for a mistyped name."""
    Person.objects.named().filter(
        pk__in=[person for person in people if person],
        added_by_hand=False,
        user=None,
        players=None,
        merged=None,
    ).delete()
