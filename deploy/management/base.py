"""What the operator's commands have in common."""

import argparse
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from accounts.errors import Refusal
from deploy.launch.supervisor import LaunchError
from deploy.ops.backup.archive import BackupError
from deploy.ops.upgrade import migrate_safely


class OperatorCommand(BaseCommand):
    """Starts without loading the pages, and gives a sentence where there would be a traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (BackupError, LaunchError, Refusal) as error:
            raise CommandError(str(error)) from None
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}") from error

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def migrate(self) -> None:
        if backup := migrate_safely():
            self.say(f"Upgraded the database. What it held before is in {backup}")


def number_from(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isdecimal() and len(text) < 10 and lowest <= int(text) <= highest:
            return int(text)
        raise argparse.ArgumentTypeError(f"give a whole number from {lowest} to {highest}")

    return parse


port_number = number_from(1, 65535)
