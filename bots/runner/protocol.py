"""Our side of the bot protocol: one JSON object a line, each reply within its time."""

import contextlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from bots.sandbox import CONFINED
from engine import Action, Event, Rules, View
from engine.words import gettext_noop

from .faults import BotFault, PlatformFault
from .launching import Launch
from .limits import Limits
from .log import Log
from .process import Process
from .replies import checked_actions, read_actions, read_object, wrong_reply
from .trace import Call, Trace

VERSION = 1
# After a stray line in place of `ready`, how long we wait for more before taking it as the answer.
STRAY_SECONDS = 2
LATE_TO_START = gettext_noop("The bot ran out of time (%(seconds)s s to start).")
LATE_TO_MOVE = gettext_noop("The bot ran out of time (%(move)s s a move, and a bank of %(bank)s s).")
LATE_AT_TABLE = gettext_noop("The bot ran out of time (%(seconds)s s).")
# Loading is paid once a series, so this much of it is not counted in what a match costs.
LOADING_SECONDS = 2

Json = dict[str, Any]
# Says how to start a program, after any slow work that must come first, during which it calls its argument.
Launcher = Callable[[Callable[[], None]], Launch]
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class ProgramPlayer:
    """One seat's program, kept running from match to match and started afresh once it has been closed.

    `seconds` is the time that it has taken in this match, getting ready included. `bank` is what is left
    of its time for slow replies.
    """

    def __init__(self, launcher: Launcher, limits: Limits, pulse: Callable[[], None] = lambda: None) -> None:
        self._launcher = launcher
        self._sandboxed = False
        self._limits = limits
        self._pulse = pulse
        self._log = Log(limits.log_bytes)
        self._process: Process | None = None
        self._has_played = False
        self._in_match = False
        self._table_seconds: float | None = None
        self._seed = 0
        self._calls: list[Call] = []
        self.bank = limits.bank_seconds
        self.seconds = 0.0

    def prepare(self) -> None:
        """Start its process if need be, without waiting for it, so that four can load at once."""
        self.seconds = 0.0
        with contextlib.suppress(BotFault):  # a module that is refused now is refused again by `start`
            self._running_process()

    def start(self, seat: int, rules: Rules, seed: int) -> None:
        """Send `start`, and wait until it is ready."""
        message = {"type": "start", "protocol": VERSION, "seat": seat, "rules": rules.to_json(), "seed": seed}
        self._seed = seed
        self.bank = self._limits.bank_seconds
        process = self._running_process()
        free_seconds = LOADING_SECONDS
        if self._has_played:
            try:
                return self._greet(message)
            except BotFault as fault:
                if fault.kind != "crash":
                    raise
                self.close()  # a program may play one match and leave
                process = self._running_process()
                free_seconds = 0
        if self._sandboxed:
            self._await_confinement(process)
        self._has_played = True
        return self._greet(message, free_seconds)

    def allow(self, seconds: float) -> None:
        """Give it this long for a reply in place of its own limits, where a table keeps the clock."""
        self._table_seconds = seconds

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Its reply, which is legal."""
        allowed = self._table_seconds or self._limits.move_seconds + self.bank
        time_left_ms = int(allowed * 1000)
        self._drain_log()
        self._log.cut()
        self._calls.append(Call(time_left_ms, 0))
        process = self._send(
            {"type": "act", "view": view.to_json(), "events": events, "time_left_ms": time_left_ms}
        )
        before = process.seconds
        line = process.read_line(before + allowed)
        spent = process.seconds - before
        self.seconds += spent
        self.bank -= max(0, spent - self._limits.move_seconds)
        if line is None:
            if self._table_seconds:
                raise self._late(LATE_AT_TABLE, seconds=round(allowed))
            raise self._late(LATE_TO_MOVE, move=self._limits.move_seconds, bank=self._limits.bank_seconds)
        actions = checked_actions(view, read_actions(line))
        self._calls[-1] = Call(time_left_ms, len(actions))
        return actions

    def watch(self) -> None:
        """Call this now and then where its turns are far apart. It is charged only for what it computes."""
        if self._process:
            self._process.drain_log()
            # Past this it has lost, as its next turn will show, and need not keep a processor busy until then.
            self._process.freeze_if_over(self._limits.move_seconds + self.bank)

    def end(self, totals: Sequence[int], winner: int | None) -> None:
        """Send `end`, which has no reply."""
        if self._process and self._in_match:  # a match can be forfeited before every seat has been greeted
            self._in_match = False
            self._send({"type": "end", "totals": list(totals), "winner": winner})

    def take_log(self) -> str:
        """What it has written to standard error since this was last called."""
        return self.take_trace().log

    def take_trace(self) -> Trace:
        """Its seed, and its calls and log since this was last called."""
        self._drain_log()
        trace = Trace(self._seed, self._calls, self._log.take_parts())
        self._calls = []
        return trace

    def finish(self) -> None:
        """There are no more matches. A sandboxed bot has nowhere to save anything, so gets no time to."""
        if self._sandboxed:
            self.close()
        else:
            self.let_leave()

    def let_leave(self) -> None:
        """Give it a moment to read the last of its input and leave by itself, then close it."""
        if self._process:
            self._process.finish()
        self.close()

    def close(self) -> None:
        """Kill its process, if it has one."""
        if self._process:
            self._process.kill()
            self._process = None

    def _drain_log(self) -> None:
        if self._process:
            self._process.drain_log()

    def _running_process(self) -> Process:
        if self._process is None:
            launch = self._launcher(self._pulse)
            self._sandboxed = launch.sandboxed
            self._process = Process(launch, self._log, self._limits.line_bytes, self._pulse)
            self._has_played = False
            self._in_match = False
        return self._process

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
        last_moment = process.seconds + self._limits.start_seconds
        deadline = last_moment
        stray = b""
        stray_bytes = 0
        while stray_bytes <= self._limits.line_bytes:
            line = process.read_line(deadline)
            if line is None:
                break
            # What was printed with no newline shares the reply's line.
            printed = b"" if read_object(line) else line.rpartition(b"{")[0]
            if (read_object(line[len(printed) :]) or {}).get("ready") is True:
                self._log.write(printed)
                self._in_match = True
                self.seconds = max(0, process.seconds - counted_from)
                return
            self._log.write(line + b"\n")
            stray = line
            stray_bytes += len(line) + 1
            deadline = min(last_moment, process.seconds + STRAY_SECONDS)
        if stray_bytes:
            raise wrong_reply(stray, '{"ready": true}')
        raise self._late(LATE_TO_START, seconds=self._limits.start_seconds)

    def _late(self, summary: str, **seconds: float) -> BotFault:
        assert self._process
        self._process.interrupt()
        advice = "If it did answer, check that it ends each reply with a newline and flushes its output."
        limits = {name: f"{value:g}" for name, value in seconds.items()}
        return BotFault("timeout", summary % limits, f"{advice}\n{self._log.tail()}")
