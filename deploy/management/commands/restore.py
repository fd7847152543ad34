from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from deploy.launch.locks import sole_server
from deploy.management.base import OperatorCommand
from deploy.ops.backup.restore import restore_backup


class Command(OperatorCommand):
    help = "Restores an archive into an empty data folder or database. It never overwrites data."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with sole_server("restored"):
            self.say(f"Restored {restore_backup(file):,} rows from {file}")
