"""The events in which a bot is entered. Each keeps the version that it was given."""

from dataclasses import dataclass

from accounts.viewers import Viewer
from bots.models import Bot
from bots.signals import entries_sought


@dataclass(frozen=True)
class EventEntry:
    """An unfinished event, and the version that plays in it."""

    name: str
    url: str
    ref: str


def events_with_other_versions(bot: Bot, user: Viewer) -> list[EventEntry]:
    """The unfinished events, of those that this person may see, that hold a version other than the playing one."""
    refs = [version.ref for version in bot.versions.all() if version.pk != bot.playing_id]
    entries: list[EventEntry] = []
    if refs:
        entries_sought.send(Bot, user=user, refs=refs, entries=entries)
    return entries
