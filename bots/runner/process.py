"""A bot's process: its pipes, its deadlines and its end."""

import contextlib
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .advice import OUT_OF_MEMORY, with_advice
from .faults import BotFault, PlatformFault
from .log import Log
from .stopwatch import STARVED_FACTOR, Stopwatch

CHUNK = 1 << 16
EXIT_SECONDS = 2
STARVED_SECONDS = 60
# Leads the program's process group, and kills it when our end of its input closes, as it does under kill -9.
GUARD = ["/bin/sh", "-c", "read _; kill -s KILL 0"]


@dataclass(frozen=True)
class Launch:
    """How to start a bot's program. `sources` is the folder of its Python, if it has any."""

    arguments: list[str]
    folder: Path | None = None
    environment: dict[str, str] | None = None
    sandboxed: bool = False
    sources: Path | None = None


class Process:
    """A running bot. Nothing blocks on it: one that does not read, or never ends its line, runs out of time."""

    def __init__(self, launch: Launch, log: Log, line_bytes: int, pulse: Callable[[], None]) -> None:
        self._log = log
        self._line_bytes = line_bytes
        self._pulse = pulse
        self._sandboxed = launch.sandboxed
        self._sources = launch.sources
        self._unsent = b""
        self._received = b""
        self._frozen = False
        self.seconds = 0.0
        with contextlib.ExitStack() as cleanup:
            try:
                self._child = self._spawn(launch, cleanup)
            except OSError as error:
                raise PlatformFault(
                    f"{launch.arguments[0]} could not be started: {error.strerror}"
                ) from error
            assert self._child.stdin and self._child.stdout and self._child.stderr
            self._input = self._child.stdin.fileno()
            self._output = self._child.stdout.fileno()
            self._errors = self._child.stderr.fileno()
            for pipe in (self._input, self._output, self._errors):
                os.set_blocking(pipe, False)
            self._pipes = select.poll()
            self._pipes.register(self._output, select.POLLIN)
            self._pipes.register(self._errors, select.POLLIN)
            self._stopwatch = Stopwatch(self._child.pid)
            self._cleanup = cleanup.pop_all()

    def _spawn(self, launch: Launch, cleanup: contextlib.ExitStack) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        nowhere = subprocess.DEVNULL
        group = None
        if not launch.sandboxed:  # in the sandbox it can have no children, and the kernel ends it with us
            guard = subprocess.Popen(GUARD, stdin=pipe, stdout=nowhere, stderr=nowhere, process_group=0)
            group = cleanup.enter_context(guard).pid
        child = subprocess.Popen(
            launch.arguments,
            bufsize=0,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=launch.folder,
            env=launch.environment,
            process_group=group,
            start_new_session=launch.sandboxed,
        )
        cleanup.enter_context(child)
        cleanup.callback(child.kill)
        return child

    def send(self, line: bytes) -> None:
        """Write a line, or as much as it will take now. The rest follows while we wait for its reply."""
        self._unsent += line
        self._write()

    def read_line(self, deadline: float) -> bytes | None:
        """Its next line, or None once its `seconds` have passed `deadline`."""
        give_up = time.monotonic() + STARVED_SECONDS + STARVED_FACTOR * (deadline - self.seconds)
        while True:
            line, ended, rest = self._received.partition(b"\n")
            if len(line) > self._line_bytes:
                raise BotFault("garbage", f"The bot sent a line of more than {self._line_bytes:,} bytes.")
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
        with contextlib.suppress(BlockingIOError):
            self._log.write(os.read(self._errors, 16 * CHUNK))

    def freeze_if_over(self, seconds: float) -> None:
        """Take the processor from it, if it has computed for more than `seconds` since its last reply."""
        if not self._frozen and self._stopwatch.since_lap() > seconds:
            self._frozen = True
            self._child.send_signal(signal.SIGSTOP)

    def finish(self) -> None:
        """Close its input and give it a moment to leave by itself, so that it can save its work."""
        assert self._child.stdin
        self._child.stdin.close()
        self._await_exit()

    def interrupt(self) -> None:
        """As Ctrl-C would, which makes Python write to the log where it had got to."""
        self._child.send_signal(signal.SIGINT)
        if self._frozen:
            self._child.send_signal(signal.SIGCONT)
        self._await_exit()

    def kill(self) -> None:
        """End it at once, with any children, and keep the last of its log."""
        self._child.kill()
        self.drain_log()
        self._cleanup.close()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""  # it has gone or stopped listening; waiting for its reply will tell which

    def _wait(self) -> None:
        """One tick, or less if the reply is complete sooner. Chatter in its log does not stop its clock."""
        tick = self._stopwatch.next_tick()
        end = time.monotonic() + tick
        left = tick
        while left > 0:
            if self._unsent:
                self._write()
            for pipe, _ in self._pipes.poll(left * 1000):
                if self._read(pipe):
                    self.seconds += self._stopwatch.lap()
                    return
            left = end - time.monotonic()
        self.seconds += self._stopwatch.lap(waited=tick)

    def _read(self, pipe: int) -> bool:
        """True when there is a line to judge."""
        data = os.read(pipe, CHUNK)
        if pipe == self._output:
            if not data:
                raise self._death()
            self._received += data
            return b"\n" in data or len(self._received) > self._line_bytes
        if not data:
            self._pipes.unregister(pipe)
        self._log.write(data)
        return False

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
            return BotFault("crash", "The bot closed its standard output.", last_words)
        if self._sandboxed and -status in (signal.SIGKILL, signal.SIGTERM):
            # It can send no signal, even to itself: this was an operator, or a machine out of memory.
            return PlatformFault("A bot's process was killed from outside.")
        if OUT_OF_MEMORY.search(last_words):
            return BotFault("memory", "The bot ran out of memory.", last_words)
        how = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        return BotFault(
            "crash",
            f"The bot stopped ({how}).",
            with_advice(last_words, status, self._sandboxed, self._sources),
        )
