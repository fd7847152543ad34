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
        print(f"Pushtable {_version()}")
    elif arguments and arguments[0] in workbench.COMMANDS and "--version" not in arguments:
        workbench.main("pushtable")
    else:
        from deploy.django_cli import run_django_command

        run_django_command()


def _version() -> str:
    import tomllib
    from importlib.metadata import PackageNotFoundError, version
    from pathlib import Path

    try:
        return version("pushtable")
    except PackageNotFoundError:  # start.py runs the code where it lies
        with (Path(__file__).parents[1] / "pyproject.toml").open("rb") as file:
            return str(tomllib.load(file)["project"]["version"])
