"""Plays A (seats 0 and 2) against B (seats 1 and 3), and says who is better."""

import contextlib
import json
import math
import os
import random
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import IO, Any

from bots.duel.schedule import Duel, play_duel
from bots.duel.scores import Sprt
from bots.duel.tally import DuelTally
from bots.runner import Entrant, Limits, PlatformFault, Played
from bots.runner.entrants import ENTRANT_HELP, UnknownBot, find_entrant
from core.arguments import number_from
from engine import PushError, Rules

from .failure import Failure
from .progress import Progress

USUAL_MATCHES = 100
SPRT_MATCHES = 20_000
# Too many for a bot to try them all, in search of the one that deals its hand. JSON holds no more.
NEW_SEED_BITS = 53
FAULTS_SHOWN = 3
CORES = min(os.cpu_count() or 1, 8)


def add_arguments(parser: ArgumentParser) -> None:
    """The arguments of `match`."""
    parser.add_argument("first", metavar="A", help=ENTRANT_HELP)
    parser.add_argument("second", metavar="B", help="likewise")
    parser.add_argument(
        "--matches",
        type=number_from(1, 10**7),
        help=f"default: {USUAL_MATCHES}, or with --sprt at most {SPRT_MATCHES:,}",
    )
    parser.add_argument(
        "--duplicate", action="store_true", help="plays each set of decks twice, with the seats swapped"
    )
    parser.add_argument(
        "--sprt",
        type=_read_sprt,
        metavar="P0,P1",
        help="stops once it can say which of these is A's win rate, as in 0.5,0.55",
    )
    parser.add_argument(
        "--sandbox",
        action="store_true",
        help="checks and runs files as a ladder would: its libraries and limits",
    )
    parser.add_argument(
        "--luck", action="store_true", help="also gives the margin with the luck of the cards taken out"
    )
    parser.add_argument("--json", action="store_true", help="prints the result as one JSON object")
    parser.add_argument("--seed", type=int, help="one seed gives one result (default: a new one)")
    parser.add_argument("--jobs", type=number_from(1, 256), help=f"matches at once (default: up to {CORES})")
    parser.add_argument("--rules", default="{}", help="""house rules, such as '{"deals": [1, 2]}'""")
    parser.add_argument("--record", type=Path, metavar="FILE", help="writes one record a line")
    parser.add_argument("--quiet", action="store_true", help="hides what the bots print")


def run(options: Namespace) -> None:
    """Play the matches, and print what they show."""
    uploads = contextlib.ExitStack()
    try:
        duel = _read_duel(options, uploads)
        tally = DuelTally(duel.first.name, duel.second.name, options.sprt, options.luck)
        try:
            with _record_file(options.record) as records:
                _play(duel, tally, records, options)
        except KeyboardInterrupt:
            _report(duel, tally, options.json)
            sys.exit(130)
    except (UnknownBot, PlatformFault) as error:
        raise Failure(error) from None
    except OSError as error:
        raise Failure(f"The matches could not be played or recorded: {error}.") from None
    finally:
        uploads.close()
    _report(duel, tally, options.json)


def _read_duel(options: Namespace, uploads: contextlib.ExitStack) -> Duel:
    def entrant(text: str) -> Entrant:
        if not options.sandbox:
            return find_entrant(text)
        from .as_uploaded import checked_entrant  # it brings in the site's client, which is slow to load

        return checked_entrant(text, uploads)

    return Duel(
        first=entrant(options.first),
        second=entrant(options.second),
        seed=random.SystemRandom().getrandbits(NEW_SEED_BITS) if options.seed is None else options.seed,
        rules=_read_rules(options.rules),
        limits=Limits(),
        duplicate=options.duplicate,
        luck=options.luck,
        recorded=bool(options.record),
    )


def _play(duel: Duel, tally: DuelTally, records: IO[str] | None, options: Namespace) -> None:
    wanted = options.matches or (SPRT_MATCHES if options.sprt else USUAL_MATCHES)
    boards = math.ceil(wanted / duel.matches_a_board)
    matches = boards * duel.matches_a_board
    if matches > wanted:
        print(f"Duplicate matches come in twos, so there will be {matches:,}.", file=sys.stderr)
    # A second job takes longer to start than a few matches do to play.
    jobs = options.jobs or max(min(CORES, matches // (2 if duel.luck else 25)), 1)
    faults = 0
    with contextlib.closing(play_duel(duel, boards, jobs)) as results, Progress(matches) as progress:
        for board in results:
            for number, played in enumerate(board, tally.matches + 1):
                faults += bool(played.fault)
                if not played.fault or faults <= FAULTS_SHOWN:
                    _tell(progress, number, played, options.quiet)
                if records:
                    _write_record(records, number, played)
            tally.add(board)
            if tally.verdict:
                return
            progress.show(tally.matches, tally.standing)


def _write_record(records: IO[str], number: int, played: Played) -> None:
    if number == 1 and records.seekable() and records.tell():
        records.truncate(0)
    records.write(json.dumps(played.record, separators=(",", ":")) + "\n")


def _report(duel: Duel, tally: DuelTally, as_json: bool) -> None:
    if not tally.matches:
        return
    if as_json:
        print(json.dumps({**tally.to_json(), "seed": duel.seed}))
    else:
        print("\n".join([*tally.lines(), f"Seed: {duel.seed}"]))
    if thinking := tally.thinking():
        print(thinking, file=sys.stderr)


def _tell(progress: Progress, number: int, played: Played, quiet: bool) -> None:
    names = played.record["players"]
    fault = played.fault
    for seat, log in enumerate(played.logs):
        if not quiet and log.strip() and not (fault and log.strip() in fault.report):
            progress.write(f"Match {number}, {names[seat]} at seat {seat}:\n{log.rstrip()}")
    if fault:
        progress.write(f"Match {number}: {names[fault.seat]} forfeits at seat {fault.seat}. {fault.report}")


def _read_sprt(text: str) -> Sprt:
    with contextlib.suppress(ValueError):
        p0, p1 = map(float, text.split(","))
        if p0 != p1 and 0.001 <= p0 <= 0.999 and 0.001 <= p1 <= 0.999:
            return Sprt(p0, p1)
    raise ArgumentTypeError("give two different win rates from 0.001 to 0.999, as in 0.5,0.55")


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
