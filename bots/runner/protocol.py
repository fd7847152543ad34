"""Our side of the bot protocol: one JSON object a line, each reply within its time."""

import json
from collections.abc import Callable
from typing import Any

from bots.sandbox import CONFINED
from engine import Action, Event, View

from .faults import BotFault, PlatformFault
from .limits import Limits
from .log import Log
from .process import Launch, Process
from .replies import checked_actions, read_actions, read_object, wrong_reply

VERSION = 1
# After a stray line in place of `ready`, how long we wait for more before taking it as the answer.
STRAY_SECONDS = 2
# Loading is paid once a series, so this much of it is not counted in what a match costs.
LOADING_SECONDS = 2

Json = dict[str, Any]
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Bot:
    """One seat's program, kept running from match to match and started afresh after a fault.

    `seconds` is the time that it has taken in this match, getting ready included.
    """

    def __init__(self, launch: Launch, limits: Limits, pulse: Callable[[], None] = lambda: None) -> None:
        self._launch, self._limits, self._pulse = launch, limits, pulse
        self._log = Log(limits.log_bytes)
        self._process: Process | None = None
        self._used = self._in_match = False
        self._bank = limits.bank_seconds
        self.seconds = 0.0

    def boot(self) -> Process:
        """Start its process if need be, without waiting for it, so that four can load at once."""
        if self._process is None:
            self._process = Process(self._launch, self._log, self._limits.line_bytes, self._pulse)
            self._used = self._in_match = False
        return self._process

    def start(self, seat: int, rules: Json, seed: int) -> None:
        message = {"type": "start", "protocol": VERSION, "seat": seat, "rules": rules, "seed": seed}
        self._bank = self._limits.bank_seconds
        process, free_seconds = self.boot(), LOADING_SECONDS
        if self._used:
            try:
                return self._greet(message)
            except BotFault as fault:
                if fault.kind != "crash":
                    raise
                self.kill()  # a program may play one match and leave
                process, free_seconds = self.boot(), 0
        if self._launch.sandboxed:
            self._await_confinement(process)
        self._used = True
        return self._greet(message, free_seconds)

    def act(self, view: View, events: list[Event], seconds: float | None = None) -> list[Action]:
        """Its reply, which is legal. `seconds` takes the place of its own limits, where a table keeps the clock."""
        allowed = seconds or self._limits.move_seconds + self._bank
        process = self._send(
            {"type": "act", "view": view.to_json(), "events": events, "time_left_ms": int(allowed * 1000)}
        )
        before = process.seconds
        line = process.read_line(before + allowed)
        spent = process.seconds - before
        self.seconds += spent
        self._bank -= max(0, spent - self._limits.move_seconds)
        if line is None:
            usual = f"{self._limits.move_seconds:g} s a move, and a bank of {self._limits.bank_seconds:g} s"
            raise self._late(f"{seconds:.0f} s" if seconds else usual)
        return checked_actions(view, read_actions(line))

    def end(self, totals: list[int], winner: int | None) -> None:
        if self._process and self._in_match:  # a match can be forfeited before every seat has been greeted
            self._in_match = False
            self._send({"type": "end", "totals": totals, "winner": winner})

    def take_log(self) -> str:
        if self._process:
            self._process.drain_log()
        return self._log.take()

    def finish(self) -> None:
        """There are no more matches. A sandboxed bot has nowhere to save anything, so gets no time to."""
        if self._process and not self._launch.sandboxed:
            self._process.finish()
        self.kill()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None

    def _send(self, message: Json) -> Process:
        assert self._process, "start() comes first"
        self._process.send(_encode(message).encode() + b"\n")
        return self._process

    def _await_confinement(self, process: Process) -> None:
        try:
            confined = process.read_line(Limits.start_seconds) == CONFINED
        except BotFault as fault:
            raise PlatformFault(f"The sandbox did not start. {fault}") from None
        if not confined:
            raise PlatformFault("The sandbox did not start in time.")

    def _greet(self, message: Json, free_seconds: float = 0) -> None:
        """Lines before `ready` go to the log: they are printed while the bot loads, before a helper can help."""
        process = self._send(message)
        counted_from = process.seconds + free_seconds
        deadline = last_moment = process.seconds + self._limits.start_seconds
        stray, stray_bytes = b"", 0
        while stray_bytes <= self._limits.line_bytes and (line := process.read_line(deadline)) is not None:
            # What was printed with no newline shares the reply's line.
            printed = b"" if read_object(line) else line.rpartition(b"{")[0]
            if (read_object(line[len(printed) :]) or {}).get("ready") is True:
                self._log.write(printed)
                self._in_match, self.seconds = True, max(0, process.seconds - counted_from)
                return
            self._log.write(line + b"\n")
            stray, stray_bytes = line, stray_bytes + len(line) + 1
            deadline = min(last_moment, process.seconds + STRAY_SECONDS)
        if stray_bytes:
            raise wrong_reply(stray, '{"ready": true}')
        raise self._late(f"{self._limits.start_seconds:g} s to start")

    def _late(self, limit: str) -> BotFault:
        assert self._process
        self._process.interrupt()
        advice = "If it did answer, check that it ends each reply with a newline and flushes its output."
        return BotFault("timeout", f"The bot ran out of time ({limit}).", f"{advice}\n{self._log.tail()}")
