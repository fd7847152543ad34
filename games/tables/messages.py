"""What a table's sockets are sent. docs/api-tables.md describes each message."""

import json
from collections.abc import Sequence
from functools import cached_property

from core import languages
from games.tables import presets
from games.tables.machine.state import Json, Step, TableState
from games.tables.sight import Scene

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Messages:
    """Writes the messages of one revision in one language. The part that every seat shares is encoded once.

    It is made and used within one broadcast, during which the active language does not change.
    """

    def __init__(self, table: TableState, language: str) -> None:
        self._table = table
        self._in_language = languages.using(language)
        self._scene = Scene(table)

    def snapshot(self, seat: int | None, chat: list[Json]) -> str:
        """All that a listener needs to begin."""
        with self._in_language:
            news = self._scene.news(seat, self._table.this_deal)
            head = {"type": "snapshot", "seq": self._table.seq, **news, "chat": presets.reworded(chat)}
            return self._with_state(head, seat)

    def changes(self, seat: int | None, steps: Sequence[Step], chat: list[Json]) -> list[str]:
        """An update for each step, or just the state if there are none, and then any new chat."""
        with self._in_language:
            return self._changes(seat, steps, chat)

    def _changes(self, seat: int | None, steps: Sequence[Step], chat: list[Json]) -> list[str]:
        heads = [{"type": "update", "seq": step.seq, **self._scene.news(seat, [step])} for step in steps]
        last = heads.pop() if heads else {"type": "state", "seq": self._table.seq}
        texts = [_encode({**head, "state": None}) for head in heads]
        texts.append(self._with_state(last, seat))
        if chat:
            texts.append(_encode({"type": "chat", "seq": self._table.seq, "lines": presets.reworded(chat)}))
        return texts

    def _with_state(self, head: Json, seat: int | None) -> str:
        own = _encode(self._scene.own(seat))
        return f'{_encode(head)[:-1]},"state":{own[:-1]},{self._shared[1:]}}}'

    @cached_property
    def _shared(self) -> str:
        return _encode(self._scene.shared)


class ByLanguage(dict[str, Messages]):
    """The `Messages` of one revision, for just those languages that are asked for."""

    def __init__(self, table: TableState) -> None:
        self._table = table

    def __missing__(self, language: str) -> Messages:
        self[language] = Messages(self._table, language)
        return self[language]


def pulse_of(table: TableState) -> str:
    """Says only that the line is alive."""
    return _encode({"type": "pong", "id": None, "seq": table.seq})
