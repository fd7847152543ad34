"""The answer to "Where do I sit?", for any number of people at once."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import Any

from core.text import searchable
from tournaments.models import Entry, Pairing
from tournaments.reading import Event

MOST_FOUND = 8


class Whereabouts:
    """Finds entries by name or account, and says in plain values where each is playing."""

    def __init__(self, event: Event, current: list[Pairing]) -> None:
        self._event = event
        self._pairings: dict[int, Pairing] = {}
        self._to_play = Counter(entry for pairing in current for entry in pairing.entry_ids)
        # A fixture with no table open is for whenever its players choose, so it is nobody's seat.
        for pairing in [one for one in current if one.table_id] if event.league else current:
            for entry in pairing.entry_ids:
                self._pairings.setdefault(entry, pairing)

    def of_name(self, words: str) -> list[dict[str, Any]]:
        """The entries whose own name, or a player's, holds these `searchable` words."""
        return self._seats([entry for entry, names in self._names if words in names])

    def of_account(self, user_id: int | None) -> list[dict[str, Any]]:
        """The entries that this account plays in, with what only their own players see."""
        entries = self._by_account[user_id]
        entries = [entry for entry in entries if entry.status != Entry.Status.WITHDRAWN] or entries[-1:]
        return [{**self._seat(entry), "partner_url": entry.partner_url} for entry in entries[:MOST_FOUND]]

    def invitations_of(self, user_id: int | None) -> list[dict[str, Any]]:
        """The entries that this account has been asked to partner in."""
        entries = self._by_invited[user_id][:MOST_FOUND]
        return [{"id": entry.pk, "asker": entry.current_players[0].name} for entry in entries]

    def entries_of(self, user_id: int | None) -> list[int]:
        """The ids of the entries that this account plays in."""
        return [entry.pk for entry in self._by_account[user_id]]

    def has_entered(self, user_id: int | None) -> bool:
        """Whether this account plays in any entry that has not withdrawn."""
        return any(entry.status != Entry.Status.WITHDRAWN for entry in self._by_account[user_id])

    @cached_property
    def _names(self) -> list[tuple[Entry, str]]:
        found = []
        for entry in self._event.entries.values():
            names = [entry.name, *(player.name for player in entry.current_players)]
            found.append((entry, "\n".join(map(searchable, names))))
        return found

    @cached_property
    def _by_account(self) -> dict[int | None, list[Entry]]:
        entries: dict[int | None, list[Entry]] = defaultdict(list)
        for player in self._event.players.values():
            if player.user_id and not player.replaced:
                entries[player.user_id].append(self._event.entries[player.entry_id])
        return entries

    @cached_property
    def _by_invited(self) -> dict[int | None, list[Entry]]:
        entries: dict[int | None, list[Entry]] = defaultdict(list)
        for player in self._event.players.values():
            entry = self._event.entries[player.entry_id]
            if player.invited_id and entry.status not in Entry.GONE:
                entries[player.invited_id].append(entry)
        return entries

    def _seats(self, entries: list[Entry]) -> list[dict[str, Any]]:
        return [self._seat(entry) for entry in entries[:MOST_FOUND]]

    def _seat(self, entry: Entry) -> dict[str, Any]:
        pairing = self._pairings.get(entry.pk)
        return {
            "id": entry.pk,
            "name": entry.name,
            "status": entry.status,
            "status_name": entry.get_status_display(),
            "has_fixtures": bool(self._event.league),
            "to_play": self._to_play[entry.pk],
            "awaits_partner": bool(entry.awaited),
            "is_out": self._event.is_out(entry.pk),
            "pairing": pairing and _described(pairing),
        }


def _described(pairing: Pairing) -> dict[str, Any]:
    return {
        "table_number": pairing.table_number,
        "title": str(pairing.title or pairing.round),
        "names": pairing.names,
        "is_open": pairing.is_open,
        "table_url": pairing.table.invite_path if pairing.table else "",
    }
