from typing import Any

from deploy.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Brings the database up to this release, taking a backup first if anything must change."

    def handle(self, *args: Any, **options: Any) -> None:
        self.migrate()
        self.say("The database is up to date.")
