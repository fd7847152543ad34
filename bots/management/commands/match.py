"""Plays two bots against each other, with no server."""

import contextlib
import json
import os
import secrets
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from bots.duel.schedule import Duel, play_duel
from bots.duel.tally import DuelTally
from bots.runner import Limits, PlatformFault, Played
from bots.runner.entrants import ENTRANT_HELP, UnknownBot, find_entrant
from core.arguments import number_from
from engine import PushError, Rules

FAULTS_SHOWN = 3


class Command(BaseCommand):
    """`pushtable match`."""

    help = "Plays A (seats 0 and 2) against B (seats 1 and 3), and says who is better."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", metavar="A", help=ENTRANT_HELP)
        parser.add_argument("second", metavar="B", help="likewise")
        parser.add_argument("--matches", type=number_from(1, 10**7), default=100, help="default: 100")
        parser.add_argument("--seed", type=int, help="one seed gives one result (default: a new one)")
        jobs = min(os.cpu_count() or 1, 8)
        parser.add_argument(
            "--jobs", type=number_from(1, 256), help=f"matches at once (default: up to {jobs})"
        )
        parser.set_defaults(cores=jobs)
        parser.add_argument("--rules", default="{}", help="""house rules, such as '{"deals": [1, 2]}'""")
        parser.add_argument("--record", type=Path, metavar="FILE", help="writes one record a line")
        parser.add_argument("--quiet", action="store_true", help="hides what the bots print")

    def handle(self, *args: str, **options: Any) -> None:
        seed = secrets.randbelow(10**9) if options["seed"] is None else options["seed"]
        try:
            first = find_entrant(options["first"])
            second = find_entrant(options["second"])
            duel = Duel(first, second, seed, _read_rules(options["rules"]), Limits())
            tally = DuelTally(duel.first.name, duel.second.name)
            with _record_file(options["record"]) as records, contextlib.suppress(KeyboardInterrupt):
                self._play(duel, tally, records, options)
        except (UnknownBot, PlatformFault) as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"The matches could not be played or recorded: {error}.") from None
        if tally.matches:
            self.stdout.write("\n".join([*tally.summary(), f"Seed: {seed}"]))
            if thinking := tally.thinking():
                self.stderr.write(thinking, style_func=str)
        if tally.matches < options["matches"]:
            sys.exit(130)

    def _play(self, duel: Duel, tally: DuelTally, records: IO[str] | None, options: dict[str, Any]) -> None:
        count = options["matches"]
        # A second job takes longer to start than a few matches do to play.
        jobs = options["jobs"] or max(min(options["cores"], count // 25), 1)
        self._faults = 0
        with (
            contextlib.closing(play_duel(duel, count, jobs)) as matches,
            tqdm(matches, total=count, unit="match", disable=None, leave=False) as progress,
        ):
            for played in progress:
                tally.add(played)
                self._tell(tally.matches, played, options["quiet"])
                if records:
                    if tally.matches == 1 and records.seekable() and records.tell():
                        records.truncate(0)
                    records.write(json.dumps(played.record, separators=(",", ":")) + "\n")

    def _tell(self, number: int, played: Played, quiet: bool) -> None:
        names = played.record["players"]
        fault = played.fault
        self._faults += bool(fault)
        if fault and self._faults > FAULTS_SHOWN:
            return
        for seat, log in enumerate(played.logs):
            if not quiet and log.strip() and not (fault and log.strip() in fault.report):
                tqdm.write(f"Match {number}, {names[seat]} at seat {seat}:\n{log.rstrip()}", sys.stderr)
        if fault:
            tqdm.write(
                f"Match {number}: {names[fault.seat]} forfeits at seat {fault.seat}. {fault.report}",
                sys.stderr,
            )


def _read_rules(text: str) -> dict[str, Any]:
    try:
        return Rules.from_json(json.loads(text)).to_json()
    except PushError as error:
        raise CommandError(error) from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"--rules is not JSON: {error}") from None


def _record_file(path: Path | None) -> contextlib.AbstractContextManager[IO[str] | None]:
    # What it holds is kept until there is a match to put there.
    try:
        return path.open("a", encoding="utf-8") if path else contextlib.nullcontext()
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
