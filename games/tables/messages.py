"""What a table's sockets are sent. docs/api-tables.md describes each message."""

import json
from collections.abc import Sequence
from functools import cached_property

from games.tables.machine.state import Json, Step, TableState
from games.tables.sight import Scene

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Messages:
    """Writes the messages of one revision. The part that every seat shares is encoded once."""

    def __init__(self, table: TableState) -> None:
        self._table = table
        self._scene = Scene(table)

    def snapshot(self, seat: int | None, chat: list[Json]) -> str:
        """All that a listener needs to begin."""
        news = self._scene.news(seat, self._table.this_deal)
        return self._with_state({"type": "snapshot", "seq": self._table.seq, **news, "chat": chat}, seat)

    def changes(self, seat: int | None, steps: Sequence[Step], chat: list[Json]) -> list[str]:
        """An update for each step, or just the state if there are none, and then any new chat."""
        heads = [{"type": "update", "seq": step.seq, **self._scene.news(seat, [step])} for step in steps]
        last = heads.pop() if heads else {"type": "state", "seq": self._table.seq}
        texts = [_encode({**head, "state": None}) for head in heads]
        texts.append(self._with_state(last, seat))
        if chat:
            texts.append(_encode({"type": "chat", "seq": self._table.seq, "lines": chat}))
        return texts

    def pulse(self) -> str:
        """Says only that the line is alive."""
        return _encode({"type": "pong", "id": None, "seq": self._table.seq})

    def _with_state(self, head: Json, seat: int | None) -> str:
        own = _encode(self._scene.own(seat))
        return f'{_encode(head)[:-1]},"state":{own[:-1]},{self._shared[1:]}}}'

    @cached_property
    def _shared(self) -> str:
        return _encode(self._scene.shared)
