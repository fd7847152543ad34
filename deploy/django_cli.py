"""The commands that need Django and the site's settings."""

import importlib
import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility
from django.db import DatabaseError

from bots.workbench import cli as workbench
from core.system.console import write_utf8
from deploy.ops.trouble import cause_of

COMMANDS = {
    "Run a site": {
        "up": "Run the site and its workers",
        "adduser": "Make an account, and print its API token",
        "changepassword": "Give an account a new password",
        "demo": "Add a sample club",
        "backup": "Write one archive of the whole site",
        "restore": "Restore an archive into an empty site",
        "rerate": "Rebuild the ladder's ratings from its results",
    },
    "Run a cluster": {
        "upgrade": "Back up and migrate the database",
        "web": "Run one web process",
        "worker": "Run one worker",
    },
    "Write a bot": {
        **workbench.COMMANDS,
        "connect": "Seat a bot on this machine at a site's table",
    },
    "Check a file": {
        "verify": "Replay match records",
        "roster": "Show what importing a list of players would enter",
    },
}


class Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """Ours, where Django would bury them among forty of its own."""
        if commands_only:
            return super().main_help_text(commands_only)
        lines = [f"usage: {self.prog_name} COMMAND [--help]"]
        for heading, commands in COMMANDS.items():
            lines += ["", heading, *(f"  {name:16}{purpose}" for name, purpose in commands.items())]
        return "\n".join([*lines, "", f"Django's commands work too: {self.prog_name} help --commands"])


def run_django_command() -> None:
    """Run the command in `sys.argv`."""
    write_utf8()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "deploy.settings")
    try:
        importlib.import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            cause_of(error) or f"The data folder cannot be used: {error}. Set PUSHTABLE_DATA to another."
        )
    try:
        Utility(sys.argv).execute()
    except (DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        if cause := cause_of(error):
            sys.exit(cause)
        if isinstance(error, OSError):
            raise
        sys.exit(f"The database cannot be used: {error}\nCheck PUSHTABLE_DATA or DATABASE_URL.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
