"""A program's three pipes, read and written without ever blocking on it."""

import contextlib
import os
import select
from typing import Protocol

from .processes import Child

CHUNK = 1 << 16


class Sink(Protocol):
    """Takes what a program writes to standard error."""

    def write(self, raw: bytes) -> None:
        """Add to it."""


class Pipes(Protocol):
    """Its input and output. What it writes to standard error goes into a log."""

    def send(self, data: bytes) -> None:
        """Write now or later. If it has stopped listening, waiting for its reply will tell why."""

    def receive(self, seconds: float) -> bytes | None:
        """Some of its output, which is empty at the end. None if there is none yet; it may give up early."""

    def drain_log(self) -> None:
        """Take in what waits for its log, without waiting for more."""

    def close_input(self) -> None:
        """Tell it that nothing more will come."""

    def close(self) -> None:
        """Let go, once it has been killed."""


def pipes_of(child: Child, log: Sink) -> Pipes:
    """The quickest kind that this system has."""
    if hasattr(select, "poll"):
        return PolledPipes(child, log)
    from .threaded_pipes import ThreadedPipes

    return ThreadedPipes(child, log)


class PolledPipes:
    """For systems that can wait on several pipes at once."""

    def __init__(self, child: Child, log: Sink) -> None:
        assert child.stdin and child.stdout and child.stderr
        self._log = log
        self._input = child.stdin
        self._output = child.stdout.fileno()
        self._errors = child.stderr.fileno()
        self._unsent = b""
        for pipe in (self._input.fileno(), self._output, self._errors):
            os.set_blocking(pipe, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)

    def send(self, data: bytes) -> None:
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._input.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""

    def receive(self, seconds: float) -> bytes | None:
        if self._unsent:
            self.send(b"")
        for pipe, _ in self._poll.poll(seconds * 1000):
            data = os.read(pipe, CHUNK)
            if pipe == self._output:
                return data
            if not data:
                self._poll.unregister(pipe)
            self._log.write(data)
        return None

    def drain_log(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._log.write(os.read(self._errors, 16 * CHUNK))

    def close_input(self) -> None:
        self._input.close()

    def close(self) -> None:
        """It holds nothing of its own."""
