"""Makes one decision of a site's match again, on this machine, and says whether the bot chooses the same."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bots.remote.site import Site, SiteError, add_site_arguments
from bots.runner.entrants import ENTRANT_HELP, Entrant, Script, UnknownBot, find_entrant
from bots.runner.faults import BotFault, PlatformFault
from bots.runner.limits import Limits
from bots.runner.log import printable
from bots.runner.protocol import VERSION
from bots.runner.replies import checked_actions, read_actions
from engine import Action, Rules, View

from . import debugger
from .failure import Failure

Json = dict[str, Any]
# Nobody else waits for this log, so it may be far longer than the ladder's.
LIMITS = Limits(log_bytes=16 << 20, start_seconds=60)
WHY_NOT = (
    "Is this the version that played? If so, it depends on something that it is not sent: a clock, "
    "chance that is not from its seed, or what it kept from an earlier match."
)


@dataclass(frozen=True)
class Calls:
    """All that one seat was sent in a match, up to the decision that is wanted, which is the last."""

    rules: Rules
    seat: int
    seed: int
    bot: str
    decisions: list[Json]
    fault: str

    def view_at(self, decision: Json) -> View:
        """The view that came with a decision."""
        return View.from_json(decision["view"], self.rules)

    def as_input(self) -> str:
        """The bot's standard input."""
        start = {"protocol": VERSION, "seat": self.seat, "rules": self.rules.to_json(), "seed": self.seed}
        messages = [{"type": "start", **start}]
        for decision in self.decisions:
            messages.append(
                {"type": "act", **{key: decision[key] for key in ("view", "events", "time_left_ms")}}
            )
        return "".join(json.dumps(message, separators=(",", ":")) + "\n" for message in messages)


def add_arguments(parser: ArgumentParser) -> None:
    """The arguments of `rerun`."""
    parser.add_argument("bot", help=ENTRANT_HELP)
    parser.add_argument("match", type=int, help="the number in the replay's address")
    parser.add_argument("at", type=_moment, help="the decision, as the replay's log names it: 2.14")
    parser.add_argument(
        "--debug", action="store_true", help="stop in pdb as a Python bot begins the decision, with no clock"
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FILE",
        help="also write what the bot is sent, to give it as standard input under another debugger",
    )
    add_site_arguments(parser)


def run(options: Namespace) -> None:
    """Fetch the match, give the bot its earlier calls and then this one, and compare."""
    try:
        entrant = find_entrant(_file_or_folder(options.bot))
        if options.debug and not isinstance(entrant, Script):
            raise Failure("--debug is for a Python bot. For another debugger, --save FILE writes the input.")
        answer = Site(options.site, options.token).request("GET", f"replays/{options.match}/decisions/")
        calls = _calls_up_to(answer, options.at)
        if options.save:
            options.save.write_bytes(calls.as_input().encode())
        _introduce(calls, options.match)
        answers, fault = _debug(entrant, calls) if options.debug else _play(entrant, calls)
    except (UnknownBot, SiteError, PlatformFault, OSError) as error:
        raise Failure(error) from None
    _compare(calls, answers, fault)


def _moment(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,3}\.[0-9]{1,5}", text):
        raise ArgumentTypeError("write the deal, a dot and the number of actions before it, as in 2.14")
    return text


def _file_or_folder(text: str) -> str:
    """The page guesses `mine.py` for a bot called mine, which may be a folder."""
    folder = text.removesuffix(".py")
    return folder if not Path(text).exists() and Path(folder).is_dir() else text


def _calls_up_to(answer: Json, at: str) -> Calls:
    moments = [decision["at"] for decision in answer["decisions"]]
    if at not in moments:
        near = [one for one in moments if one.partition(".")[0] == at.partition(".")[0]] or moments[-1:]
        raise Failure(
            _shown(f"Your bot made no decision at {at}. It made some at: {', '.join(near) or 'none'}.")
        )
    decisions = answer["decisions"][: moments.index(at) + 1]
    seat = next(one for one in answer["seats"] if one["seat"] == decisions[-1]["seat"])
    own = [decision for decision in decisions if decision["seat"] == seat["seat"]]
    return Calls(
        Rules.from_json(answer["rules"]), seat["seat"], seat["seed"], seat["bot"], own, answer["fault"]
    )


def _introduce(calls: Calls, match: int) -> None:
    decision = calls.decisions[-1]
    view = calls.view_at(decision)
    lines = [
        f"Match {match} at {decision['at']}: {calls.bot} in seat {calls.seat} is to {view.phase}.",
        f"Hand: {' '.join(view.hand)}" + (f"   Upcard: {view.upcard}" if view.upcard else ""),
        f"Seed: {calls.seed}   Earlier calls, which it is given first: {len(calls.decisions) - 1}",
    ]
    print(_shown("\n".join(lines)), flush=True)


def _play(entrant: Entrant, calls: Calls) -> tuple[list[list[Action]], str]:
    """Its answers, and the fault that cut them short if one did. It has the time that it had on the site."""
    answers = []
    fault = ""
    with closing(entrant.program(LIMITS)) as player:
        try:
            player.start(calls.seat, calls.rules, calls.seed)
            for decision in calls.decisions:
                player.take_log()
                # Half a millisecond over, since the runner rounds down.
                player.allow((decision["time_left_ms"] + 0.5) / 1000)
                answers.append(player.act(calls.view_at(decision), decision["events"]))
        except BotFault as error:
            fault = error.report
        log = player.take_log().rstrip()
    if log and log not in fault:
        print(f"It wrote:\n{log}")
    return answers, fault


def _debug(entrant: Entrant, calls: Calls) -> tuple[list[list[Action]], str]:
    """As `_play`, in pdb."""
    assert isinstance(entrant, Script)
    launch = entrant.launcher(LIMITS)(lambda: None)
    replies = debugger.replies_of(entrant.path, launch, calls.as_input())
    if replies is None:
        raise Failure("You left the debugger before the bot had chosen.")
    answers = []
    fault = "The bot stopped before it had answered." if len(replies) < len(calls.decisions) else ""
    try:
        for decision, reply in zip(calls.decisions, replies, strict=False):
            answers.append(checked_actions(calls.view_at(decision), read_actions(reply)))
    except BotFault as error:
        fault = error.report
    return answers, fault


def _compare(calls: Calls, answers: list[list[Action]], fault: str) -> None:
    *earlier, wanted = calls.decisions
    here = [[action.to_json() for action in actions] for actions in answers]
    if len(here) < len(earlier):
        raise Failure(f"It failed at {earlier[len(here)]['at']}, before it came to {wanted['at']}.\n{fault}")
    chosen = [] if fault else here[-1]
    on_site = json.dumps(wanted["actions"]) if wanted["actions"] else calls.fault.partition("\n")[0]
    print(_shown(f"On the site: {on_site or 'It forfeited.'}"))
    print(f"Here:        {fault or json.dumps(chosen)}")
    if chosen == wanted["actions"]:
        print("It chose as it did on the site." if chosen else "It fails here too.")
    else:
        print(f"It did not choose as it did on the site. {WHY_NOT}")
    changed = [one["at"] for one, answer in zip(earlier, here, strict=False) if answer != one["actions"]]
    if changed:
        print(
            f"Earlier answers that differed: {len(changed)}, first at {changed[0]}. Its memory may differ too."
        )


def _shown(text: str) -> str:
    """What a site sent, made safe for a terminal."""
    return printable(text.encode(errors="replace"))
