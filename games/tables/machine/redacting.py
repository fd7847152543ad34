"""The command that takes back what a table has shown: a name, its title or a line of chat."""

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
