"""The commands that take back what a table has shown: a name, its title, a line of chat, or all of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from games.tables.machine.state import Json, TableState


@dataclass(frozen=True)
class Redact:
    """Gives seats these fields, and the table this title. Its pages then start afresh, and read its chat again."""

    seats: Mapping[int, Json] = field(default_factory=dict)
    title: str | None = None

    def apply(self, state: TableState) -> TableState:
        for number, changes in self.seats.items():
            state = state.with_seat(number, **changes)
        title = state.title if self.title is None else self.title
        return replace(state, title=title, redactions=state.redactions + 1)


@dataclass(frozen=True)
class SetKey:
    """Makes the table private with this key, or public with none. Its pages then start afresh."""

    key: str

    def apply(self, state: TableState) -> TableState:
        return replace(state, private=bool(self.key), key=self.key, redactions=state.redactions + 1)
