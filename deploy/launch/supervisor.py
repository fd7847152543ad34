"""Runs a set of programs, restarts any that dies, and leaves none behind."""

import contextlib
import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import IO, Self

from core.system import processes

log = logging.getLogger(__name__)

GRACE_SECONDS = 5
STEADY_SECONDS = 20
LONGEST_PAUSE_SECONDS = 15


class LaunchError(Exception):
    """Something could not start. The message is for the person who asked for it."""


@dataclass(frozen=True)
class Program:
    """What to run, and how to stop it."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    stop_signal: signal.Signals = signal.SIGTERM
    grace_seconds: float = GRACE_SECONDS
    user: int | None = None
    log_file: Path | None = None


class Child:
    """One program, and whatever it starts, which all end when we do."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.quick_deaths = 0
        self.restart_at: float | None = None
        self.start()

    def start(self) -> None:
        """Starts the program."""
        program = self.program
        self._cleanup = contextlib.ExitStack()
        with contextlib.ExitStack() as stack:
            output: IO[bytes] | None = None
            if program.log_file:
                output = stack.enter_context(program.log_file.open("ab"))
            self.process = processes.start_child(
                program.command,
                self._cleanup,
                {**os.environ, **program.environment},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                user=program.user,
                cwd=None if program.user is None else "/",
            )
        self.started_at = time.monotonic()
        self.restart_at = None

    @property
    def alive(self) -> bool:
        """Whether the program is still running."""
        return self.process.poll() is None

    def ask_to_stop(self) -> None:
        """Sends the program its stop signal, and does not wait."""
        processes.ask_to_stop(self.process, self.program.stop_signal)

    def kill(self, after: float = 0) -> None:
        """Ends the whole group, once the program has had `after` seconds to end by itself."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(after)
        self._cleanup.close()

    def revive(self) -> None:
        """Restarts a dead program: at once, or after a growing pause if it keeps dying."""
        now = time.monotonic()
        if self.restart_at is None and not self.alive:
            self.kill()
            self.quick_deaths = self.quick_deaths + 1 if now - self.started_at < STEADY_SECONDS else 0
            self.restart_at = now + min(max(self.quick_deaths - 2, 0) ** 2, LONGEST_PAUSE_SECONDS)
            log.warning("%s ended with status %s; restarting it", self.program.name, self.process.returncode)
        if self.restart_at is not None and now >= self.restart_at:
            self.start()


class Supervisor:
    """The programs that are running, by name. Leaving its block stops them all."""

    def __init__(self) -> None:
        self.children: dict[str, Child] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop(*self.children)

    def start(self, *programs: Program) -> None:
        """Starts these programs."""
        for program in programs:
            self.children[program.name] = Child(program)

    def stop(self, *names: str) -> None:
        """Stops these programs together, and kills any that outlasts its grace."""
        stopping = [self.children.pop(name) for name in names]
        asked_at = time.monotonic()
        for child in stopping:
            child.ask_to_stop()
        for child in stopping:
            child.kill(after=max(asked_at + child.program.grace_seconds - time.monotonic(), 0))

    def wait_until(self, name: str, ready: Callable[[], bool], seconds: float = 180) -> None:
        """Waits for a program to be ready, and raises LaunchError if it dies or takes too long."""
        child = self.children[name]
        deadline = time.monotonic() + seconds
        while not ready():
            if child.alive and time.monotonic() < deadline:
                time.sleep(0.05)
                continue
            log_file = child.program.log_file
            output = (
                log_file.read_text("utf-8", errors="replace")[-2000:]
                if log_file
                else "Its messages are above."
            )
            raise LaunchError(f"{name} did not start. {output}")

    def run(self) -> None:
        """Keeps every child alive until a signal interrupts."""
        while True:
            for child in self.children.values():
                child.revive()
            time.sleep(0.25)


@contextlib.contextmanager
def until_stopped() -> Iterator[None]:
    """Ends the block quietly on Ctrl-C, `kill`, or the terminal closing."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        raise KeyboardInterrupt

    previous = {number: signal.signal(number, interrupt) for number in processes.stop_signals()}
    try:
        with contextlib.suppress(KeyboardInterrupt):
            yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
