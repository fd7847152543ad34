"""Runs a Python bot on prepared input, and stops it in pdb at the last message.

The bot gets a process of its own, set up as `match` would. It takes standard input and output for the protocol,
so pdb talks on the terminal's input and on standard error.
"""

import io
import os
import pdb
import runpy
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from bots.runner.launching import Launch
from bots.runner.replies import read_object
from engine import botkit

QUIT = 97  # the exit status of a process whose debugger was left
# Stepping passes over the code that only carries messages.
PLUMBING = ["codecs", "encodings.*", "runpy", __name__]


def replies_of(script: Path, launch: Launch, messages: str) -> list[bytes] | None:
    """The bot's replies to each `act` among the messages, or None if the user quit."""
    root = str(Path(__file__).resolve().parents[2])
    program = f"import sys; sys.path[0] = {root!r}; from {__name__} import main; main()"
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "messages")
        given.write_bytes(messages.encode())
        arguments = [sys.executable, "-u", "-X", "utf8", "-c", program, str(script), str(given)]
        with subprocess.Popen(
            arguments, cwd=launch.folder, env=launch.environment, stdout=subprocess.PIPE
        ) as bot:
            # Ctrl-C is the debugger's.
            usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                output = bot.communicate()[0]
            finally:
                signal.signal(signal.SIGINT, usual)
    if bot.returncode == QUIT:
        return None
    return [line for line in output.splitlines() if "actions" in (read_object(line) or {})]


class Debugger(pdb.Pdb):
    """pdb, whose `quit` ends the bot at once."""

    def set_quit(self) -> None:
        """Leave with a status that the command knows."""
        os._exit(QUIT)


class Feed(io.RawIOBase):
    """Standard input, a message at a time. Until the last, the bot's log and its breakpoints are passed over."""

    def __init__(self, messages: Iterable[bytes], debugger: Debugger) -> None:
        self._messages = list(messages)
        self._debugger = debugger
        self._terminal = os.dup(2)
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        sys.breakpointhook = lambda *arguments, **options: None

    def readable(self) -> bool:
        """It is."""
        return True

    def readinto(self, buffer: Any) -> int:
        """Give the next message, or as much of it as fits."""
        if not self._messages:
            return 0
        piece = self._messages[0][: len(buffer)]
        buffer[: len(piece)] = piece
        self._messages[0] = self._messages[0][len(piece) :]
        if not self._messages[0]:
            del self._messages[0]
            if not self._messages:
                self._stop(sys._getframe(1))
        return len(piece)

    def show_log(self) -> None:
        """Let what the bot writes reach the terminal."""
        os.dup2(self._terminal, 2)

    def _stop(self, reader: FrameType) -> None:
        self.show_log()
        debugger = self._debugger
        debugger.message("n: next line, s: step in, p X: print X, c: continue, q: quit, h: help")
        sys.breakpointhook = lambda *arguments, **options: debugger.set_trace(sys._getframe(1))
        if reader.f_code is not botkit.run.__code__:
            debugger.set_trace(reader)
            return
        # The helper has much to do first, and the author wants the first line of their own.
        player = reader.f_locals["player"]
        for name in ("draw", "play"):
            setattr(player, name, partial(debugger.runcall, getattr(player, name)))


def main() -> None:
    """In the bot's process: run the script named by the first argument, on the messages in the second."""
    script, given = sys.argv[1:]
    keyboard = os.fdopen(os.dup(0))
    screen = os.fdopen(os.dup(2), "w", buffering=1, errors="replace")
    debugger = Debugger(stdin=keyboard, stdout=screen, skip=PLUMBING)
    with open(given, "rb") as messages:
        feed = Feed(messages, debugger)
    # A bot that reads the descriptor itself is not stopped, but still plays.
    os.dup2(os.open(given, os.O_RDONLY), 0)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(feed), "utf-8")
    sys.argv = [script]
    sys.path[0] = os.path.dirname(script)
    try:
        runpy.run_path(script, run_name="__main__")
    except Exception as error:
        sys.settrace(None)
        feed.show_log()
        traceback.print_exception(error.with_traceback(_from_script(error, script)))
        debugger.reset()
        debugger.interaction(None, error.__traceback__)
    finally:
        sys.settrace(None)
        feed.show_log()


def _from_script(error: Exception, script: str) -> Any:
    """The error's traceback, without our own frames above the bot's."""
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename != script:
        frames = frames.tb_next
    return frames
