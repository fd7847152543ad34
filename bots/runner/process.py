"""A bot's process: its pipes, its deadlines and its end."""

import contextlib
import signal
import time
from collections.abc import Callable

from core.system import processes
from core.system.pipes import pipes_of
from engine.words import gettext_noop

from .advice import OUT_OF_MEMORY, with_advice
from .faults import BotFault, PlatformFault
from .launching import Launch, start
from .log import Log
from .stopwatch import STARVED_FACTOR, Stopwatch

EXIT_SECONDS = 2
STARVED_SECONDS = 60


class Process:
    """A running bot. Nothing blocks on it: one that does not read, or never ends its line, runs out of time."""

    def __init__(self, launch: Launch, log: Log, line_bytes: int, pulse: Callable[[], None]) -> None:
        self._log = log
        self._line_bytes = line_bytes
        self._pulse = pulse
        self._sandboxed = launch.sandboxed
        self._sources = launch.sources
        self._received = b""
        self._frozen = False
        self.seconds = 0.0
        with contextlib.ExitStack() as cleanup:
            try:
                self._child = start(launch, cleanup)
            except OSError as error:
                raise PlatformFault(
                    f"{launch.arguments[0]} could not be started: {error.strerror}"
                ) from error
            self._pipes = pipes_of(self._child, log)
            cleanup.callback(self._pipes.close)
            self._stopwatch = Stopwatch(self._child.pid)
            self._cleanup = cleanup.pop_all()

    def send(self, line: bytes) -> None:
        """Write a line, or as much as it will take now. The rest follows while we wait for its reply."""
        self._pipes.send(line)

    def read_line(self, deadline: float) -> bytes | None:
        """Its next line, or None once its `seconds` have passed `deadline`."""
        give_up = time.monotonic() + STARVED_SECONDS + STARVED_FACTOR * (deadline - self.seconds)
        while True:
            line, ended, rest = self._received.partition(b"\n")
            if len(line) > self._line_bytes:
                summary = gettext_noop("The bot sent a line of more than %(size)s bytes.")
                raise BotFault("garbage", summary % {"size": f"{self._line_bytes:,}"})
            if self.seconds > deadline:
                return None
            if ended:
                self._received = rest
                return line
            if time.monotonic() > give_up:
                raise PlatformFault("This machine is too busy to give a bot its time.")
            self._pulse()
            self._wait()

    def drain_log(self) -> None:
        """Take in what waits in its log's pipe, without waiting for more."""
        self._pipes.drain_log()

    def freeze_if_over(self, seconds: float) -> None:
        """Take the processor from it, if it has computed for more than `seconds` since its last reply."""
        if not self._frozen and self._stopwatch.since_lap() > seconds:
            self._frozen = True
            processes.freeze(self._child)

    def finish(self) -> None:
        """Close its input and give it a moment to leave by itself, so that it can save its work."""
        self._pipes.close_input()
        self._await_exit()

    def interrupt(self) -> None:
        """As Ctrl-C would, which makes Python write to the log where it had got to."""
        processes.interrupt(self._child)
        self._await_exit()

    def kill(self) -> None:
        """End it at once, with any children, and keep the last of its log."""
        self._child.kill()
        self.drain_log()
        self._cleanup.close()

    def _wait(self) -> None:
        """One tick, or less if the reply is complete sooner. Chatter in its log does not stop its clock."""
        tick = self._stopwatch.next_tick()
        end = time.monotonic() + tick
        left = tick
        while left > 0:
            data = self._pipes.receive(left)
            if data is not None and self._take(data):
                self.seconds += self._stopwatch.lap()
                return
            left = end - time.monotonic()
        self.seconds += self._stopwatch.lap(waited=tick)

    def _take(self, data: bytes) -> bool:
        """True when there is a line to judge."""
        if not data:
            raise self._death()
        self._received += data
        return b"\n" in data or len(self._received) > self._line_bytes

    def _await_exit(self) -> int | None:
        end = time.monotonic() + EXIT_SECONDS
        while self._child.poll() is None and time.monotonic() < end:
            self.drain_log()
            time.sleep(0.002)
        self.drain_log()
        return self._child.returncode

    def _death(self) -> Exception:
        status = self._await_exit()
        last_words = self._log.tail()
        if status is None:
            return BotFault("crash", gettext_noop("The bot closed its standard output."), last_words)
        if self._sandboxed and processes.was_killed(status):
            # It can send no signal, even to itself: this was an operator, or a machine out of memory.
            return PlatformFault("A bot's process was killed from outside.")
        if OUT_OF_MEMORY.search(last_words):
            return BotFault("memory", gettext_noop("The bot ran out of memory."), last_words)
        if status >= 0:
            summary = gettext_noop("The bot stopped (exit status %(status)d).") % {"status": status}
        else:
            summary = gettext_noop("The bot stopped (%(signal)s).") % {"signal": signal.strsignal(-status)}
        return BotFault(
            "crash",
            summary,
            with_advice(last_words, status, self._sandboxed, self._sources),
        )
