"""Who the names in a sheet of past results are, and which of them to ask about."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.text import searchable
from tournaments import limits
from tournaments.models import Person
from tournaments.past.sheet import Answer, PastResult, SheetQuestion
from tournaments.services.names import ClubPeople


class _Newcomers(ClubPeople):
    """A sheet's new names, looked up as a club's people are. The more usual a spelling, the lower its id."""

    def __init__(self, club_id: int, names: Sequence[str]) -> None:
        super().__init__(club_id)
        self._rows = {
            number: Person(pk=number, name=name, search_key=searchable(name))
            for number, name in enumerate(names, 1)
        }


class SheetPeople:
    """Gives each name a person, who is unsaved if new. A name in doubt is taken as new until it is answered."""

    def __init__(
        self, club_id: int, results: Sequence[PastResult], answers: Mapping[str, int | str | None]
    ) -> None:
        self.questions: list[SheetQuestion] = []
        self._club = ClubPeople(club_id)
        self._answers = answers
        self._people: dict[str, Person] = {}
        self._new_by_key: dict[str, Person] = {}
        counts = Counter(name for result in results for side in result.sides for name in side)
        names = [name for name, _count in counts.most_common()]
        self._newcomers = _Newcomers(club_id, [name for name in names if not self._club.called(name)])
        self._sittings: dict[str, set[object]] = defaultdict(set)
        for result in results:
            for name in (name for side in result.sides for name in side):
                self._sittings[name].add(result.row if len(result.sides) == 2 else (result.day, result.event))
        for name in names:
            self._people[name] = self._find(name)
        if len(self.questions) > limits.PAST_QUESTIONS:
            message = _("More than %(most)d names are in doubt. Import a part of the sheet at a time.")
            raise Refusal(message % {"most": limits.PAST_QUESTIONS})

    def __getitem__(self, name: str) -> Person:
        return self._people[name]

    def _find(self, name: str) -> Person:
        called = self._club.called(name)
        if len(called) == 1:
            return called[0]
        key = searchable(name)
        if key in self._new_by_key:
            return self._new_by_key[key]
        offered: dict[int | str, Person] = {person.pk: person for person in called or self._club.near(name)}
        for other in self._newcomers.near(name):
            # Two names that sat down together are two people.
            if other.name in self._people and self._sittings[name].isdisjoint(self._sittings[other.name]):
                offered[other.name] = self._people[other.name]
        person = self._ask(name, offered, bool(called)) if offered else None
        person = person or Person(club_id=self._club.club_id, name=name)
        if not called:
            self._new_by_key[key] = person
        return person

    def _ask(self, name: str, offered: dict[int | str, Person], is_shared: bool) -> Person | None:
        answer = self._answers.get(name)
        answers = [
            Answer(value, value if isinstance(value, str) else person.label)
            for value, person in offered.items()
        ]
        answers.append(Answer(None, _("Someone new")))
        text = (
            _("Which “%(name)s” is this?")
            if is_shared
            else _("Is “%(name)s” the same person as one of these?")
        )
        is_answered = name in self._answers and (answer is None or answer in offered)
        self.questions.append(SheetQuestion("people", text % {"name": name}, answers, name, is_answered))
        return None if answer is None else offered.get(answer)
