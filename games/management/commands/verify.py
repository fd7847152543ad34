import contextlib
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from engine import Malformed
from engine.records import BadRecord, replay
from games.record_files import read_records


class Command(BaseCommand):
    help = "Replays each record in a file, and checks its moves, scores and shuffles."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON document, or one a line; - for standard input")

    def handle(self, *args: str, file: str, **options: Any) -> None:
        count, wrong = 0, False
        try:
            with open(sys.stdin.fileno() if file == "-" else file, "rb") as stream:
                for count, record in enumerate(read_records(stream), 1):
                    fault = _fault_in(record)
                    wrong |= fault is not None
                    self.stdout.write(f"{count}: {fault or 'ok'}")
                    if not fault and isinstance(record, dict) and record.get("in_progress") is True:
                        self.stderr.write(f"Record {count} is of a match that was still being played.")
        except BrokenPipeError:
            with contextlib.suppress(OSError):
                sys.stdout.close()
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        if not count:
            raise CommandError(f"{file} holds no record.")
        if wrong:
            sys.exit(1)


def _fault_in(record: object) -> str | None:
    if isinstance(record, Malformed):
        return str(record)
    try:
        replay(record)
    except BadRecord as error:
        return str(error)
    return None
