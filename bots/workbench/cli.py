"""Finds a command by its name, reads its arguments and runs it."""

import argparse
import gc
import importlib
import io
import signal
import sys
from types import ModuleType

from core.system.console import write_utf8

from .failure import Failure

# Each is a module of this package, with `add_arguments(parser)` and `run(options)`. Its docstring is its help.
COMMANDS = {
    "newbot": "Start from a bot that already plays",
    "match": "Play two bots against each other, with no server",
    "submit": "Upload a bot to a site's ladder",
    "rerun": "Make one decision of a site's match again, here",
}


def load(name: str) -> ModuleType:
    """The module of one command. The others are not imported, so that it starts quickly."""
    return importlib.import_module(f"{__package__}.{name}")


def main(program: str) -> None:
    """The whole command line, as the kit has it."""
    name, *arguments = sys.argv[1:] or ["help"]
    if name in COMMANDS:
        # Modules live to the end, so the garbage collector need not look through them, then or on the way.
        gc.disable()
        load(name)
        gc.freeze()
        gc.enable()
        run_command(program, name, arguments)
        return
    listing = "\n".join(f"  {command:9}{purpose}" for command, purpose in COMMANDS.items())
    usage = f"usage: {program} COMMAND [--help]\n\n{listing}"
    if name not in ("help", "-h", "--help"):
        sys.exit(f"The kit has no command {name!r}.\n\n{usage}")
    print(usage)


def run_command(program: str, name: str, arguments: list[str]) -> None:
    """Run a command. `program` is how the user started us, and reaches it as `options.program`."""
    write_utf8()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can spell every bot's name
    command = load(name)
    parser = argparse.ArgumentParser(prog=f"{program} {name}", description=command.__doc__)
    parser.set_defaults(program=program)
    command.add_arguments(parser)
    _accept_django_options(parser)
    options = parser.parse_args(arguments)
    try:
        command.run(options)
    except Failure as failure:
        if options.traceback:
            raise
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _accept_django_options(parser: argparse.ArgumentParser) -> None:
    # Every other `pushtable` command takes these, so a script may pass them to all.
    for flag in ("--traceback", "--no-color", "--force-color", "--skip-checks"):
        parser.add_argument(flag, action="store_true", help=argparse.SUPPRESS)
    for flags in (["-v", "--verbosity"], ["--settings"], ["--pythonpath"]):
        parser.add_argument(*flags, help=argparse.SUPPRESS)
