"""`pushtable roster`: what importing a file would enter, with no site."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.arguments import number_from
from core.refusals import Refusal
from tournaments.roster import ENCODINGS, ROLES, SEPARATORS, Choices, Roster, limits, read_roster
from tournaments.roster.encoding import encoding_called

# What to say when a flag would settle a refusal.
ADVICE = {
    "encoding": f"Give --encoding, with one of: {', '.join(ENCODINGS)}.",
    "sheet": "Give --sheet NAME.",
    "header_row": "Give --header-row with its number, or 0 if there is none.",
    "columns": f"Give --columns with a role for each, such as team,player1,player2. Roles: {', '.join(ROLES)}.",
}


def _encoding(text: str) -> str:
    encoding = encoding_called(text)
    if encoding is None:
        raise ArgumentTypeError(f"give one of {', '.join(ENCODINGS)}")
    return encoding


def _roles(text: str) -> list[str]:
    roles = [role.strip() or "ignore" for role in text.split(",")]
    if not set(roles) <= set(ROLES):
        raise ArgumentTypeError(f"give a role for each column, from {', '.join(ROLES)}")
    return roles


class Command(BaseCommand):
    """Entries go to standard output, and the account of how they were read to standard error."""

    help = "Prints, as JSON, the entries that importing a CSV, XLSX, XLS, ODS or text file would make."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Each flag overrules one guess."""
        add = parser.add_argument
        add("file", type=Path)
        add("--columns", type=_roles, metavar="ROLE,…", help=f"each column's role, from: {', '.join(ROLES)}")
        add("--encoding", type=_encoding, help="such as utf-8, windows-1250 or mac-roman")
        add("--separator", choices=SEPARATORS, help="what is between the columns of a text file")
        add("--sheet", help="the name of a workbook's sheet")
        add("--header-row", type=number_from(0, limits.ROWS), metavar="N", help="0 if there is none")
        add("--skip-hidden", action="store_true", help="leave out a sheet's hidden rows")
        add("--players", type=int, choices=(1, 2), help="in an entry: 2 for pairs, 1 for a mixer")
        add(
            "--explain",
            action="store_true",
            help="say what each column was taken for, and list every skipped row",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        """Prints every entry, or none if any row is bad."""
        choices = Choices(**{field.name: options[field.name] for field in fields(Choices)})
        roster = Roster()
        try:
            with file.open("rb") as stream:
                read_roster(stream.read(limits.FILE_BYTES + 1), options["players"], choices, into=roster)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            self._account(roster, in_full=True)
            advice = ADVICE.get(refusal.extra.get("choice", ""), "")
            raise CommandError(f"{refusal} {advice}".strip()) from None
        self._account(roster, in_full=options["explain"] or bool(roster.errors))
        if roster.errors:
            rows = "\n".join(f"Row {error.row}: {error.message}" for error in roster.errors)
            raise CommandError(f"Some rows cannot be entered.\n{rows}")
        entries = [{"name": entry.name, "players": entry.players} for entry in roster.entries]
        # A console that is not UTF-8 gets escapes, which mean the same in JSON.
        plain = (getattr(self.stdout, "encoding", None) or "utf-8").lower() != "utf-8"
        lines = ",\n".join(f"  {json.dumps(entry, ensure_ascii=plain)}" for entry in entries)
        self.stdout.write(f"[\n{lines}\n]")

    def _account(self, roster: Roster, in_full: bool) -> None:
        lines = [f"Note: {note}" for note in roster.notes]
        if in_full:
            found = {"Encoding": roster.encoding, "Separator": roster.separator, "Sheet": roster.sheet}
            lines += [f"{label}: {value}" for label, value in found.items() if value]
            for column in roster.columns:
                heading = f" “{column.heading}”" if column.heading else ""
                lines.append(f"Column {column.number}{heading}: {column.role} ({', '.join(column.examples)})")
        for skipped in roster.skipped:
            if in_full or skipped.code not in ("header", "blank", "separator"):
                text = f" “{skipped.text}”" if skipped.text else ""
                lines.append(f"Skipped row {skipped.row}{text}: {skipped.reason}")
        for line in lines:
            self.stderr.write(line, self.style.WARNING)
