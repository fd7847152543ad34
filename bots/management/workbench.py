"""Lets Django list the workbench's commands, and run them through `call_command`."""

import contextlib
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.workbench import cli
from bots.workbench.failure import Failure


class WorkbenchCommand(BaseCommand):
    """Runs the module of `bots.workbench` that has the same name as the subclass's own."""

    requires_system_checks: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._command = cli.load(self.__module__.rpartition(".")[2])
        self.help = self._command.__doc__ or ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        self._command.add_arguments(parser)

    def handle(self, *args: str, **options: Any) -> None:
        with (
            contextlib.redirect_stdout(options.get("stdout") or sys.stdout),
            contextlib.redirect_stderr(options.get("stderr") or sys.stderr),
        ):
            try:
                self._command.run(Namespace(program="pushtable", **options))
            except Failure as failure:
                raise CommandError(failure) from None
