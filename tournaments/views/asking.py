"""Stopping to ask who a typed name means, on the forms that enter or replace a player."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from core.forms import number_in
from core.text import searchable
from tournaments.models import Player, Tournament
from tournaments.services.amending import is_unchanged
from tournaments.services.people import unsaved_person
from tournaments.services.players import Directory, Slip, Who, people_with_ids

SOMEONE_NEW = "new"


@dataclass
class NameQuestion:
    """What the page knows, or must ask, about one name. An answer holds only while the name is the same."""

    number: int
    name: str = ""
    answer: str = ""
    note: str = ""
    slip: Slip | None = None


class Asking:
    """Reads the answers sent with an entry's names. Its `questions` go to tournaments/parts/questions.html."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self.questions = [NameQuestion(number) for number in range(1, tournament.players_per_entry + 1)]

    @property
    def is_open(self) -> bool:
        """True while any name awaits an answer."""
        return any(question.slip for question in self.questions)

    def settle(self, data: QueryDict, names: Sequence[str], current: Sequence[Player] = ()) -> list[Who]:
        """Who each name means. `current` are the players of an entry that is being changed."""
        who = [self._answered(data, one, name) for one, name in zip(self.questions, names, strict=False)]
        staying = [old.position for old, given in zip(current, who, strict=False) if is_unchanged(old, given)]
        directory = Directory(self._tournament, [old for old in current if old.position not in staying])
        for position, given in enumerate(who):
            if position in staying:
                continue
            person = directory.player(given, position).person
            # A new entry is spelled as the club has the person. In an old one, the spelling may be the point.
            is_typed = isinstance(given, str) and not current and self._tournament.is_in_person
            if is_typed and person and searchable(person.name) == searchable(str(given)):
                who[position] = person.label
        for slip in directory.slips:
            self.questions[slip.position].slip = slip
        return who

    def _answered(self, data: QueryDict, question: NameQuestion, name: str) -> Who:
        question.name = name
        if data.get(f"asked{question.number}") != name:
            return name
        chosen = number_in(data, f"who{question.number}")
        if chosen:
            [person] = people_with_ids(self._tournament, [chosen])
            question.answer = str(chosen)
            return person
        if data.get(f"who{question.number}") == SOMEONE_NEW:
            note = data.get(f"note{question.number}", "")
            person = unsaved_person(self._tournament.club_id, name, note)
            question.answer = SOMEONE_NEW
            question.note = note
            return person
        return name
