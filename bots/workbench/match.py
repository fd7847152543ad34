"""Plays A (seats 0 and 2) against B (seats 1 and 3), and says who is better."""

import contextlib
import json
import os
import secrets
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import IO, Any

from bots.duel.schedule import Duel, play_duel
from bots.duel.tally import DuelTally
from bots.runner import Limits, PlatformFault, Played
from bots.runner.entrants import ENTRANT_HELP, UnknownBot, find_entrant
from core.arguments import number_from
from engine import PushError, Rules

from .failure import Failure
from .progress import Progress

FAULTS_SHOWN = 3
CORES = min(os.cpu_count() or 1, 8)


def add_arguments(parser: ArgumentParser) -> None:
    """The arguments of `match`."""
    parser.add_argument("first", metavar="A", help=ENTRANT_HELP)
    parser.add_argument("second", metavar="B", help="likewise")
    parser.add_argument("--matches", type=number_from(1, 10**7), default=100, help="default: 100")
    parser.add_argument("--seed", type=int, help="one seed gives one result (default: a new one)")
    parser.add_argument("--jobs", type=number_from(1, 256), help=f"matches at once (default: up to {CORES})")
    parser.add_argument("--rules", default="{}", help="""house rules, such as '{"deals": [1, 2]}'""")
    parser.add_argument("--record", type=Path, metavar="FILE", help="writes one record a line")
    parser.add_argument("--quiet", action="store_true", help="hides what the bots print")


def run(options: Namespace) -> None:
    """Play the matches, and print what they show."""
    try:
        duel = _read_duel(options)
        tally = DuelTally(duel.first.name, duel.second.name)
        with _record_file(options.record) as records, contextlib.suppress(KeyboardInterrupt):
            _play(duel, tally, records, options)
    except (UnknownBot, PlatformFault) as error:
        raise Failure(error) from None
    except OSError as error:
        raise Failure(f"The matches could not be played or recorded: {error}.") from None
    if tally.matches:
        print("\n".join([*tally.summary(), f"Seed: {duel.seed}"]))
        if thinking := tally.thinking():
            print(thinking, file=sys.stderr)
    if tally.matches < options.matches:
        sys.exit(130)


def _read_duel(options: Namespace) -> Duel:
    return Duel(
        first=find_entrant(options.first),
        second=find_entrant(options.second),
        seed=secrets.randbelow(10**9) if options.seed is None else options.seed,
        rules=_read_rules(options.rules),
        limits=Limits(),
    )


def _play(duel: Duel, tally: DuelTally, records: IO[str] | None, options: Namespace) -> None:
    # A second job takes longer to start than a few matches do to play.
    jobs = options.jobs or max(min(CORES, options.matches // 25), 1)
    faults = 0
    with (
        contextlib.closing(play_duel(duel, options.matches, jobs)) as matches,
        Progress(options.matches) as progress,
    ):
        for played in matches:
            tally.add(played)
            faults += bool(played.fault)
            if not played.fault or faults <= FAULTS_SHOWN:
                _tell(progress, tally.matches, played, options.quiet)
            progress.show(tally.matches, f"Win rate {tally.score / tally.matches:.1%}")
            if records:
                if tally.matches == 1 and records.seekable() and records.tell():
                    records.truncate(0)
                records.write(json.dumps(played.record, separators=(",", ":")) + "\n")


def _tell(progress: Progress, number: int, played: Played, quiet: bool) -> None:
    names = played.record["players"]
    fault = played.fault
    for seat, log in enumerate(played.logs):
        if not quiet and log.strip() and not (fault and log.strip() in fault.report):
            progress.write(f"Match {number}, {names[seat]} at seat {seat}:\n{log.rstrip()}")
    if fault:
        progress.write(f"Match {number}: {names[fault.seat]} forfeits at seat {fault.seat}. {fault.report}")


def _read_rules(text: str) -> dict[str, Any]:
    try:
        return Rules.from_json(json.loads(text)).to_json()
    except PushError as error:
        raise Failure(error) from None
    except (ValueError, RecursionError) as error:
        raise Failure(f"--rules is not JSON: {error}") from None


def _record_file(path: Path | None) -> contextlib.AbstractContextManager[IO[str] | None]:
    # What it holds is kept until there is a match to put there.
    try:
        return path.open("a", encoding="utf-8") if path else contextlib.nullcontext()
    except OSError as error:
        raise Failure(f"{path} cannot be written: {error.strerror}.") from None
