"""Keeping the name of an entry that is called after its players."""

from collections.abc import Iterator
from contextlib import contextmanager

from tournaments.models import Entry


def players_names(entry: Entry) -> str:
    """What an entry with no name of its own is called."""
    return " & ".join(player.name for player in entry.current_players)


def is_called_after_players(entry: Entry) -> bool:
    """True also where a number tells it from a namesake's entry."""
    plain, _bracket, number = entry.name.rpartition(" (")
    return not entry.has_own_name or (plain == players_names(entry) and number[:-1].isdecimal())


def call_after_players(entry: Entry) -> None:
    """Names and saves an entry, with its seed added if namesakes in another entry have that name."""
    name = players_names(entry)
    others = Entry.objects.filter(tournament=entry.tournament_id).exclude(pk=entry.pk)
    if others.exclude(status=Entry.Status.WITHDRAWN).filter(name__iexact=name).exists():
        name = f"{name} ({entry.seed})"
    entry.name = name
    entry.save(update_fields=["name"])


@contextmanager
def following_players(entry: Entry) -> Iterator[None]:
    """For a change to an entry's players, after which its name follows theirs if it did before."""
    entry.refresh_from_db(fields=["name"])
    follows = is_called_after_players(entry)
    yield
    if follows:
        call_after_players(entry)
