from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from deploy.management.base import OperatorCommand
from deploy.ops.backup.take import take_backup


class Command(OperatorCommand):
    help = "Writes one consistent archive of the whole site, bots included. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.say(f"Wrote {take_backup(file):,} rows to {file}")
