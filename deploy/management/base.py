"""What the operator's commands have in common."""

import os
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from core.refusals import Refusal
from deploy.launch.supervisor import LaunchError
from deploy.ops.backup import shelf
from deploy.ops.backup.archive import BackupError
from deploy.ops.trouble import way_back
from deploy.ops.upgrade import migrate_safely


class OperatorCommand(BaseCommand):
    """Starts without loading the pages, and gives a sentence where there would be a traceback."""

    requires_system_checks = []

    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def run_from_argv(self, argv: list[str]) -> None:
        os.umask(0o077)  # the database holds sessions and undealt cards, whoever may enter its folder
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (BackupError, LaunchError, Refusal) as error:
            raise CommandError(str(error)) from None

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def migrate(self) -> None:
        is_empty = connection.vendor == "sqlite" and not connection.introspection.table_names()
        if is_empty and (earlier := shelf.backups()):
            self.say(f"The database is empty, though backups of an earlier one are here. {way_back()}")
            self.say(f"New backups will push those out, so a copy stays as {shelf.keep_for_good(earlier[0])}")
        if backup := migrate_safely():
            self.say(f"Upgraded the database. What it held before is in {backup}")
