"""The two ways in which a match can go wrong: through a bot's fault, or through ours."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from engine.seats import Forfeit
from engine.words import gettext_noop

QUOTED_CHARACTERS = 2000

Kind = Literal["crash", "timeout", "memory", "garbage", "illegal"]


@dataclass(frozen=True)
class Fault:
    """Why a seat forfeited. `summary` is public, so holds no text of the bot's; `report` is for its author."""

    seat: int
    kind: Kind
    summary: str
    report: str


class BotFault(Forfeit):
    """A program forfeits. `report` adds the evidence, which is private: its traceback, its reply, its hand."""

    def __init__(self, kind: Kind, summary: str, evidence: str = "") -> None:
        super().__init__(summary)
        self.kind = kind
        self.report = f"{summary}\n{evidence}".rstrip()

    def __str__(self) -> str:
        return self.report

    @classmethod
    def illegal(cls, rule: str, view: dict[str, Any], actions: list[Any]) -> "BotFault":
        """The fault of breaking `rule`, with the actions and the position as evidence."""
        shown = json.dumps(actions[0] if len(actions) == 1 else actions)[:QUOTED_CHARACTERS]
        evidence = f"Rule: {rule}\nAction: {shown}\nPosition: {json.dumps(view)}"
        return cls("illegal", gettext_noop("The bot made an illegal move."), evidence)

    def at(self, seat: int) -> Fault:
        """This fault as part of a match's result."""
        return Fault(seat, self.kind, self.summary, self.report)


class PlatformFault(Exception):
    """The match could not be played, through no fault of a bot. It may be retried, and must not be rated."""
