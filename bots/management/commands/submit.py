"""Uploads a bot to a site's ladder."""

from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.remote import upload
from bots.remote.site import Site, SiteError, add_site_arguments
from bots.runner.log import printable
from bots.uploads import ENTRY_NAMES


class Command(BaseCommand):
    """`pushtable submit`."""

    help = "Uploads a bot to a site's ladder, and waits for its checking match."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, help="a .py file, a .zip file or a folder")
        parser.add_argument(
            "--name",
            help="the bot's name (default: the file's, or for bot.py its folder's); one of yours gets a new version",
        )
        parser.add_argument(
            "--wait",
            type=int,
            default=300,
            metavar="SECONDS",
            help="how long to wait for the check (default: 300)",
        )
        add_site_arguments(parser)

    def handle(self, *args: str, **options: Any) -> None:
        source = options["source"]
        try:
            with closing(Site(options["site"], options["token"])) as site:
                bot = upload.send(site, options["name"] or _name_of(source.resolve()), source)
                self.stdout.write(
                    f"Uploaded {bot['name']}, version {bot['version']}. Its checking match comes first."
                )
                bot = upload.await_verdict(site, bot, options["wait"])
        except (SiteError, OSError, UnicodeError) as error:
            raise CommandError(error) from None
        reason = printable((bot["reason"] or "").encode(errors="replace"))
        if bot["status"] == "rejected":
            raise CommandError(f"The bot was rejected.\n{reason}")
        verdict = {"active": "It passed, and is on the ladder.", "checking": "It has not been checked yet."}
        self.stdout.write(f"{verdict.get(bot['status'], 'It is paused.')} {reason}".rstrip())
        self.stdout.write(site.address + bot["url"])


def _name_of(source: Path) -> str:
    if source.is_dir():
        return source.name
    return source.parent.name if source.name in ENTRY_NAMES else source.stem
