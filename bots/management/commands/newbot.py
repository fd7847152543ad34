"""Writes a working bot to start from."""

import re
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots import limits, starter
from engine.seats import built_in_named


class Command(BaseCommand):
    """`pushtable newbot`."""

    help = "Writes NAME.py: a short bot that plays legally, for you to improve."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="letters, digits, - and _")

    def handle(self, *args: str, **options: Any) -> None:
        wanted = Path(options["name"].removesuffix(".py"))
        if not re.fullmatch(r"\w[\w-]*", wanted.name) or len(wanted.name) > limits.NAME_LENGTH:
            raise CommandError(f"A bot's name is up to {limits.NAME_LENGTH} letters, digits, - and _.")
        # Python would import such a file in place of the module that the bot needs.
        if wanted.name in {*sys.stdlib_module_names, "engine"} or built_in_named(wanted.name):
            raise CommandError(
                f"{wanted.name} is the name of a Python module or a built-in bot. Choose another."
            )
        path = wanted.with_suffix(".py")
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(Path(starter.__file__).read_text(encoding="utf-8").replace("THIS_FILE", path.name))
        except FileExistsError:
            raise CommandError(f"{path} exists already, and was left as it is.") from None
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {path}. Try it, then put it on a ladder:")
        self.stdout.write(
            f"  pushtable match {path} greedy\n  pushtable submit {path} --site URL --token TOKEN"
        )
