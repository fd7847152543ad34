import signal
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from core.system.processes import lower_priority
from deploy.launch.supervisor import until_stopped
from deploy.management.base import OperatorCommand
from deploy.ops.backup.take import take_backup


class Command(OperatorCommand):
    help = "Writes one consistent archive of the whole site, bots included. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--low-priority", action="store_true", help="Lets the site's own work go first.")

    def handle(self, *args: Any, file: Path, low_priority: bool, **options: Any) -> None:
        if low_priority:
            lower_priority()
        with until_stopped():
            self.say(f"Wrote {take_backup(file):,} rows to {file}")
            return
        raise CommandError("The backup was stopped.", returncode=128 + signal.SIGINT)
