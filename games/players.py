"""The one place that turns `bot:NAME` into a bot, and a stored bot into a seat's player.

Uploads belong to the bots app, a layer above. It is reached through the setting `UPLOADED_BOTS_BACKEND`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.text import tidy, visible
from engine.players import BUILT_IN
from engine.seats import BuiltInPlayer, SeatPlayer, built_in_named, without_prefix

LONGEST_NAME = 200  # far more than any bot's name, prefix and version
QUOTED_LENGTH = 40


@dataclass(frozen=True)
class NamedBot:
    """A bot that someone has named. Show `name`, and store `ref`, which pins an upload's version."""

    name: str
    ref: str
    uploaded: bool = False
    owner_id: int | None = None
    # Whether people other than its author may seat it at a friendly table.
    open_to_play: bool = True


class UploadsBackend(Protocol):
    """What the class named by `UPLOADED_BOTS_BACKEND` does."""

    def find(self, name: str, even_paused: bool) -> NamedBot:
        """The upload called `name` or `name@3`. Raises Refusal if it cannot play."""

    def player(self, ref: str, pulse: Callable[[], None]) -> SeatPlayer:
        """A player for the version that `ref` pins."""


def names_a_bot(text: str) -> bool:
    """Whether `text` is `bot:NAME`, where it might also be a person's name."""
    return without_prefix(text) != text


def find_bot(name: str, *, even_paused: bool = False) -> NamedBot:
    """The bot that a user means, with or without `bot:`, in any case. Raises Refusal if none can play."""
    if len(name) > LONGEST_NAME:
        raise Refusal(_("That is too long to be a bot's name."), code="unknown_bot")
    name = without_prefix(tidy(name))
    if built_in := built_in_named(visible(name)):
        return NamedBot(name=built_in, ref=built_in)
    return _backend().find(name, even_paused)


def is_upload(ref: str) -> bool:
    """Whether a stored `ref` is an upload's."""
    return ref not in BUILT_IN


def player_for(ref: str, pulse: Callable[[], None] = lambda: None) -> SeatPlayer:
    """A new player for a stored `ref`. An upload calls `pulse` often while it is waited for.

    Use it in one thread, and close it there: a sandbox dies with the thread that started it.
    """
    if is_upload(ref):
        return _backend().player(ref, pulse)
    return BuiltInPlayer(ref)


def _backend() -> UploadsBackend:
    backend: UploadsBackend = import_string(settings.UPLOADED_BOTS_BACKEND)()
    return backend
