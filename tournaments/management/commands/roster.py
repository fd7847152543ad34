import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.refusals import Refusal
from tournaments.roster import limits, read_roster


class Command(BaseCommand):
    help = "Prints, as JSON, the entries that importing a CSV, XLSX or text file would make."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                roster = read_roster(stream.read(limits.FILE_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        for note in roster.notes:
            self.stderr.write(f"Note: {note}", self.style.WARNING)
        if roster.errors:
            rows = "\n".join(f"Row {error.row}: {error.message}" for error in roster.errors)
            raise CommandError(f"Some rows cannot be entered.\n{rows}")
        entries = [{"name": entry.name, "players": entry.players} for entry in roster.entries]
        # A console that is not UTF-8 gets escapes, which mean the same in JSON.
        plain = (getattr(self.stdout, "encoding", None) or "utf-8").lower() != "utf-8"
        lines = ",\n".join(f"  {json.dumps(entry, ensure_ascii=plain)}" for entry in entries)
        self.stdout.write(f"[\n{lines}\n]")
