"""The `pushtable` command, which is also `manage.py`."""

import os
import sys

from bots.workbench import cli as workbench


def main() -> None:
    """Imports only what the command needs: Django takes longer to load than fifty matches do to play."""
    arguments = sys.argv[1:]
    # numpy would start a thread for every core in every process, for sums that need none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print(f"Pushtable {version('pushtable')}")
    elif arguments and arguments[0] in workbench.COMMANDS and "--version" not in arguments:
        workbench.main("pushtable")
    else:
        from deploy.django_cli import run_django_command

        run_django_command()
