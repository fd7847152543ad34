"""Taking a name out of all that events have written down: entries, logs, disputes and online matches."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import regex  # type: ignore[import-untyped, unused-ignore]
from django.db.models import QuerySet

from core.text import searchable
from games.models import Match, Seat, Table
from tournaments.models import AuditLine, Entry, Pairing, PairingMatch, Player, SideMember
from tournaments.services.entry_names import players_names
from tournaments.services.people import touch_events

# After these lines, the log may name someone who has no place in the event.
LEAVING = ("removed", "replaced", "respelled", "partnered", "declined")
AND = " & "
_WORD = regex.compile(r"\w\w+")


def rename_players(players: QuerySet[Player], name: str, aliases: Collection[str] = ()) -> None:
    """Gives these players another name wherever the old one, or any of its `aliases`, was written."""
    by_event = defaultdict(list)
    for player in players.select_related("entry"):
        by_event[player.entry.tournament_id].append(player)
    seats = _online_seats([player for own in by_event.values() for player in own])
    # Locks are taken in the order match, event, table.
    _rename_in_matches(seats, name)
    _rename_in_series([player.pk for own in by_event.values() for player in own], name)
    touch_events(by_event)
    for event_id, own in by_event.items():
        _rename_in_event(event_id, own, {*aliases, *(player.name for player in own)}, name)
    _rename_at_tables(seats, name)


def rename_in_other_logs(club_id: int, names: Collection[str], name: str) -> None:
    """For the events that someone of these names was entered in and then taken out of."""
    events = set()
    lines = AuditLine.objects.filter(tournament__club=club_id, action__in=LEAVING)
    for event_id, details in lines.values_list("tournament", "details"):
        if any(part in names for value in details.values() for part in str(value).split(AND)):
            events.add(event_id)
    for event_id in sorted(events):
        _rename_in_event(event_id, [], set(names), name)


def _online_seats(players: Sequence[Player]) -> list[tuple[int, int | None, int, str]]:
    """Each table, match and seat of theirs, and of a bot that their team's name was given to, with its bot."""
    entries = {player.entry_id for player in players}
    own = {player.pk for player in players}
    members = SideMember.objects.filter(entry__in=entries, pairing__table__isnull=False)
    rows = members.order_by("pairing__table").values_list(
        "pairing__table", "pairing__table__match", "seat", "player", "player__bot"
    )
    return [(table, match, seat, bot) for table, match, seat, player, bot in rows if bot or player in own]


def _rename_in_matches(seats: list[tuple[int, int | None, int, str]], name: str) -> None:
    for _table, match_id, seat, bot in seats:
        match = Match.objects.select_for_update().only("players").filter(pk=match_id or 0).first()
        if match:
            match.players[seat] = bot or name
            match.save(update_fields=["players"])


def _rename_in_series(players: Sequence[int], name: str) -> None:
    """A competition's bots play under their authors' names."""
    rows = PairingMatch.objects.filter(pairing__members__player__in=players)
    for match_id, side, turned in rows.order_by("pk").values_list("pk", "pairing__members__seat", "turned"):
        match = Match.objects.select_for_update().only("players").filter(pk=match_id).first()
        if match:
            match.players[side ^ turned :: 2] = [name, name]
            match.save(update_fields=["players"])


def _rename_at_tables(seats: list[tuple[int, int | None, int, str]], name: str) -> None:
    for table, _match, seat, bot in seats:
        # A new revision makes every process read the table's seats again.
        Table.objects.filter(pk=table).update()
        Seat.objects.filter(table=table, number=seat).update(name=bot or name)


def _rename_in_event(event_id: int, own: Sequence[Player], names: set[str], name: str) -> None:
    lines = list(AuditLine.objects.filter(tournament=event_id))
    for line in lines:
        if line.action == "respelled" and line.details["after"] in names:
            names.add(line.details["before"])
    others = Player.objects.filter(entry__tournament=event_id).exclude(pk__in=[player.pk for player in own])
    other_names = set(others.values_list("name", flat=True))
    Player.objects.filter(pk__in=[player.pk for player in own]).update(name=name)
    anywhere = dict.fromkeys(names - other_names, name)
    # A namesake keeps their name, so it is changed only in this player's own entry.
    in_own_entry = dict.fromkeys(names, name)
    entries = {}
    for entry in Entry.objects.filter(pk__in=[player.entry_id for player in own]):
        for old in _names_through_time(entry, lines):
            entries[old] = _entry_name_without(old, in_own_entry, other_names) or players_names(entry)
        entry.name = entries[entry.name]
        entry.save(update_fields=["name"])
    for line in lines:
        renamed = (in_own_entry if line.details.get("entry") in entries else anywhere) | entries
        details = {key: _without(value, renamed) for key, value in line.details.items()}
        if "reason" in details:
            details["reason"] = _without_in_prose(details["reason"], anywhere)
        if details != line.details:
            line.details = details
            line.save(update_fields=["details"])
    for pairing in Pairing.objects.filter(tournament=event_id).exclude(dispute="").only("dispute"):
        pairing.dispute = _without_in_prose(pairing.dispute, anywhere)[: Pairing.dispute.field.max_length]
        pairing.save(update_fields=["dispute"])


def _names_through_time(entry: Entry, newest_first: list[AuditLine]) -> set[str]:
    names = {entry.name}
    for line in newest_first:
        if line.action == "renamed" and line.details["entry"] in names:
            names.add(line.details["before"])
    return names


def _entry_name_without(entry_name: str, renamed: dict[str, str], other_names: set[str]) -> str:
    """Empty if it is a team name that gives the person away, such as Tom's Tigers."""
    words = {searchable(word) for name in renamed for word in _WORD.findall(name)}
    for part in entry_name.split(AND):
        is_a_player = part in renamed or part in other_names
        if not is_a_player and words.intersection(map(searchable, _WORD.findall(part))):
            return ""
    return str(_without(entry_name, renamed))


def _without(value: Any, renamed: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_without(item, renamed) for item in value]
    if not isinstance(value, str):
        return value
    return renamed.get(value) or AND.join(renamed.get(part, part) for part in value.split(AND))


def _without_in_prose(text: str, renamed: dict[str, str]) -> str:
    for old in sorted(renamed, key=len, reverse=True):
        pieces = regex.split(rf"(?<!\w){regex.escape(old)}(?!\w)", text, flags=regex.IGNORECASE)
        text = renamed[old].join(pieces)
    return text
