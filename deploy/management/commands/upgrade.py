import time
from typing import Any

from django.core.management import CommandParser

from core.refusals import OUTAGES
from deploy.management.base import OperatorCommand
from deploy.ops.upgrade import require_database


class Command(OperatorCommand):
    """`pushtable upgrade`."""

    help = "Brings the database up to this release, taking a backup first if anything must change."

    def add_arguments(self, parser: CommandParser) -> None:
        """Takes whether to wait."""
        parser.add_argument(
            "--wait", action="store_true", help="Waits for PostgreSQL, however long it takes."
        )

    def handle(self, *args: Any, wait: bool, **options: Any) -> None:
        """Migrates, if there is need."""
        if wait:
            self._wait_for_database()
        self.migrate()
        self.say("The database is up to date.")

    def _wait_for_database(self) -> None:
        said = ""
        while True:
            try:
                return require_database()
            except OUTAGES as error:
                if str(error) != said:
                    said = str(error)
                    self.say(f"Waiting for the database: {said}")
            time.sleep(1)
