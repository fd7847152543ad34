"""Writes NAME.py: a short bot that plays legally, for you to improve."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bots import limits, starter
from engine.seats import built_in_named

from .failure import Failure


def add_arguments(parser: ArgumentParser) -> None:
    """The arguments of `newbot`."""
    parser.add_argument("name", help="letters, digits, - and _")


def run(options: Namespace) -> None:
    """Write the file, and say what to do next."""
    wanted = Path(options.name.removesuffix(".py"))
    if not re.fullmatch(r"\w[\w-]*", wanted.name) or len(wanted.name) > limits.NAME_LENGTH:
        raise Failure(f"A bot's name is up to {limits.NAME_LENGTH} letters, digits, - and _.")
    # Python would import such a file in place of the module that the bot needs.
    if wanted.name in {*sys.stdlib_module_names, "engine", "numpy"} or built_in_named(wanted.name):
        raise Failure(f"{wanted.name} is the name of a Python module or a built-in bot. Choose another.")
    path = wanted.with_suffix(".py")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter_source(options.program, path.name))
    except FileExistsError:
        raise Failure(f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise Failure(f"{path} cannot be written: {error.strerror}.") from None
    print(f"Wrote {path}. Try it, then put it on a ladder:")
    print(f"  {options.program} match {path} greedy")
    site = "" if os.environ.get("PUSHTABLE_SITE") else " --site URL"
    print(f"  {options.program} submit {path}{site} --token TOKEN")


def starter_source(program: str, filename: str) -> str:
    """The starter's code, whose first line says how to try it under that name."""
    source = Path(starter.__file__).read_text(encoding="utf-8")
    return source.replace("pushtable match THIS_FILE", f"{program} match {filename}")
