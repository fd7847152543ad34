"""Our side of the bot protocol: one JSON object a line, each reply within its time."""

import json
from collections.abc import Callable
from typing import Any

from bots.sandbox import CONFINED

from .faults import BotFault, PlatformFault
from .limits import Limits
from .log import Log, printable
from .process import Launch, Process

VERSION = 1
QUOTED_BYTES = 1000
# After a stray line in place of `ready`, how long we wait for more before taking it as the answer.
STRAY_SECONDS = 2

Json = dict[str, Any]
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_object(line: bytes) -> Json | None:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return reply if isinstance(reply, dict) else None


def read_actions(line: bytes) -> list[Any]:
    """The actions in a reply to `act`. What each of them holds is for the engine to judge."""
    actions = (read_object(line) or {}).get("actions")
    if not isinstance(actions, list) or not actions:
        raise wrong_reply(line, '{"actions": [...]} with at least one action')
    return actions


def wrong_reply(line: bytes, wanted: str) -> BotFault:
    evidence = f"It sent: {printable(line[:QUOTED_BYTES])}\nAnything but replies belongs on standard error."
    return BotFault("garbage", f"The bot's reply was not {wanted}.", evidence)


class Bot:
    """One seat's program, kept running from match to match and started afresh after a fault."""

    def __init__(self, launch: Launch, limits: Limits, pulse: Callable[[], None] = lambda: None) -> None:
        self._launch, self._limits, self._pulse = launch, limits, pulse
        self._log = Log(limits.log_bytes)
        self._process: Process | None = None
        self._used = False
        self._bank = limits.bank_seconds
        self.seconds = 0.0

    def boot(self) -> Process:
        """Start its process if need be, without waiting for it, so that four can load at once."""
        if self._process is None:
            self._process = Process(self._launch, self._log, self._limits.line_bytes, self._pulse)
            self._used = False
        return self._process

    def start(self, seat: int, rules: Json, seed: int) -> None:
        message = {"type": "start", "protocol": VERSION, "seat": seat, "rules": rules, "seed": seed}
        self._bank, self.seconds = self._limits.bank_seconds, 0.0
        process = self.boot()
        if self._used:
            try:
                return self._greet(message)
            except BotFault as fault:
                if fault.kind != "crash":
                    raise
                self.kill()  # a program may play one match and leave
                process = self.boot()
        if self._launch.sandboxed:
            self._await_confinement(process)
        self._used = True
        return self._greet(message)

    def act(self, view: Json, events: list[Json], seconds: float | None = None) -> list[Any]:
        """`seconds` takes the place of its own limits, where a table keeps the clock."""
        allowed = seconds or self._limits.move_seconds + self._bank
        process = self._send(
            {"type": "act", "view": view, "events": events, "time_left_ms": int(allowed * 1000)}
        )
        before = process.seconds
        line = process.read_line(before + allowed)
        spent = process.seconds - before
        self.seconds += spent
        self._bank -= max(0, spent - self._limits.move_seconds)
        if line is None:
            usual = f"{self._limits.move_seconds:g} s a move, and a bank of {self._limits.bank_seconds:g} s"
            raise self._late(f"{seconds:.0f} s" if seconds else usual)
        return read_actions(line)

    def end(self, totals: list[int], winner: int | None) -> None:
        if self._process and self._used:  # a match can be forfeited before every seat has been greeted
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

    def _greet(self, message: Json) -> None:
        """Lines before `ready` go to the log: they are printed while the bot loads, before a helper can help."""
        process = self._send(message)
        deadline = last_moment = process.seconds + self._limits.start_seconds
        stray, stray_bytes = b"", 0
        while stray_bytes <= self._limits.line_bytes and (line := process.read_line(deadline)) is not None:
            if (read_object(line) or {}).get("ready") is True:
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
