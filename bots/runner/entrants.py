"""Who can play a seat: a built-in player, an upload in the sandbox, or a program of the user's own.

What runs a program is imported only when there is one to run: it takes as long to load as five matches to play.
"""

import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.players import BUILT_IN
from engine.seats import built_in_named, without_prefix

from .limits import Limits
from .players import TimedPlayer, timed_built_in

if TYPE_CHECKING:
    from .protocol import Launcher, ProgramPlayer

ENTRY = "bot.py"
WASM_ENTRY = "bot.wasm"
ENTRANT_HELP = f"{', '.join(BUILT_IN)}, a .py or .wasm file, a folder that holds {ENTRY} or {WASM_ENTRY}, or exec:COMMAND"


class UnknownBot(Exception):
    """What was typed names no bot. The message says why."""


@dataclass(frozen=True)
class Entrant(ABC):
    """A bot that is not yet running. It makes a player for each seat that it takes."""

    name: str

    @abstractmethod
    def launcher(self, limits: Limits) -> "Launcher":
        """How to start it as a program that speaks the protocol."""

    def program(self, limits: Limits, pulse: Callable[[], None] = lambda: None) -> "ProgramPlayer":
        """A player with a process of its own. `pulse` is called often while that is waited for."""
        from .protocol import ProgramPlayer

        return ProgramPlayer(self.launcher(limits), limits, pulse)

    def player(self, limits: Limits, pulse: Callable[[], None]) -> TimedPlayer:
        """The quickest player that is safe for it."""
        return self.program(limits, pulse)


@dataclass(frozen=True)
class BuiltIn(Entrant):
    """Ours, so it is trusted to play in the runner's own process, with no clock."""

    def launcher(self, limits: Limits) -> "Launcher":
        """The helper, around the built-in player."""
        from .launchers import python_launcher

        return python_launcher(["-P", "-m", "engine.botkit", self.name])

    def player(self, limits: Limits, pulse: Callable[[], None]) -> TimedPlayer:
        """A player with no process."""
        return timed_built_in(self.name)


@dataclass(frozen=True)
class Sandboxed(Entrant):
    """A stranger's Python, or anyone's WebAssembly. It may read all of `folder`, so nothing else belongs there."""

    folder: Path
    entry: str = ENTRY

    def launcher(self, limits: Limits) -> "Launcher":
        """In the sandbox or not at all: raises PlatformFault where that does not hold."""
        from .launchers import sandboxed_launcher

        return sandboxed_launcher(self.name, self.folder, self.entry, limits)


@dataclass(frozen=True)
class Script(Entrant):
    """The user's own Python file, unconfined."""

    path: Path

    def launcher(self, limits: Limits) -> "Launcher":
        """In its folder, as it would run on the ladder."""
        from .launchers import python_launcher

        return python_launcher([str(self.path)], self.path.parent)


@dataclass(frozen=True)
class ExecCommand(Entrant):
    """The user's own command, unconfined."""

    arguments: tuple[str, ...]

    def launcher(self, limits: Limits) -> "Launcher":
        """As it was typed."""
        from .launchers import command_launcher

        return command_launcher(list(self.arguments))


def find_entrant(text: str) -> Entrant:
    """The bot that a user means by `text` on their own command line. Never call this with a site's input."""
    if built_in := built_in_meant(text):
        return built_in
    if text.startswith("exec:"):
        return ExecCommand(text, _split(text.removeprefix("exec:")))
    path = os.path.abspath(text)
    if text and os.path.isdir(path):
        for entry in (ENTRY, WASM_ENTRY):
            if os.path.isfile(os.path.join(path, entry)):
                return _from_file(os.path.basename(path), Path(path, entry))
        raise UnknownBot(f"The folder {text} holds no {ENTRY} or {WASM_ENTRY}.")
    if text.lower().endswith(".zip"):
        raise UnknownBot(f"{text} is a .zip. Name the bot's folder, or try it with match --sandbox.")
    if not text.lower().endswith((".py", ".wasm")):
        raise UnknownBot(f"{text!r} is not a bot. A bot is {ENTRANT_HELP}.")
    if not os.path.isfile(path):
        raise UnknownBot(f"There is no file {text}.")
    return _from_file(Path(path).stem, Path(path))


def built_in_meant(text: str) -> BuiltIn | None:
    """The built-in bot that a user means by `text` on their own command line, if they mean one."""
    built_in = built_in_named(without_prefix(text))
    # A folder of the user's own may be called `Greedy` or `hard`.
    if built_in and (text == built_in or not os.path.isdir(text)):
        return BuiltIn(built_in)
    return None


def _from_file(name: str, path: Path) -> Entrant:
    if path.suffix.lower() == ".wasm":
        return Sandboxed(name, path.parent, path.name)
    return Script(name, path)


def _split(command: str) -> tuple[str, ...]:
    from core.system.processes import split_command

    try:
        arguments = split_command(command)
    except ValueError as error:
        raise UnknownBot(f"The command {command!r} cannot be read: {str(error).lower()}.") from None
    if not arguments:
        raise UnknownBot('A command must follow exec:, as in "exec:node bot.js".')
    if not shutil.which(arguments[0]):
        raise UnknownBot(f"There is no program {arguments[0]!r}, or it is not executable.")
    return tuple(arguments)
