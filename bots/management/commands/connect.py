"""Sits a bot that runs on this machine at a live table."""

import contextlib
import re
import sys
from argparse import ArgumentParser
from typing import Any
from urllib.parse import parse_qs

from django.core.management.base import BaseCommand, CommandError

from bots.remote.bridge import Bridge, open_table, sit_down
from bots.remote.site import Site, SiteError, add_site_arguments
from bots.runner import Limits, PlatformFault
from bots.runner.entrants import ENTRANT_HELP, UnknownBot, find_entrant
from bots.runner.faults import BotFault
from bots.runner.protocol import ProgramPlayer

TABLE_LINK = re.compile(
    r"(?:(?P<site>https?://.+?)/tables/)?(?P<id>[0-9]{1,18})(?:/[^?#]*)?(?:\?(?P<query>[^#]*))?"
)
START_SECONDS = 60


class Command(BaseCommand):
    """`pushtable connect`."""

    help = "Sits a bot that runs on this machine, in any language, at a live table."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bot", help=ENTRANT_HELP)
        parser.add_argument("table", nargs="?", help="the table's link or number (default: make a new table)")
        parser.add_argument("--against", default="greedy", help="the bots at a new table (default: greedy)")
        parser.add_argument("--pace", type=float, default=1, help="their pause in seconds (default: 1)")
        add_site_arguments(parser)

    def handle(self, *args: str, **options: Any) -> None:
        link = TABLE_LINK.fullmatch(options["table"] or "")
        if options["table"] and not link:
            raise CommandError(f"{options['table']!r} is neither a table's link nor its number.")
        address = options["site"].rstrip("/")
        linked = link["site"] if link else None
        if linked:
            # A link may come from anyone, and the token is for one site.
            if address not in ("", linked):
                raise CommandError(
                    f"The link leads to {linked}, and your site is {address}. "
                    f"To send your token there, add --site {linked}"
                )
            address = linked
        try:
            bot = find_entrant(options["bot"]).program(Limits(start_seconds=START_SECONDS))
            site = Site(address, options["token"])
            table = int(link["id"]) if link else open_table(site, options["against"], options["pace"])
            key = parse_qs((link and link["query"]) or "").get("key", [""])[0]
            state = sit_down(site, table, key)
            self._say(f"Seated. Watch at {site.address}{state['url']}")
            self._report(self._play(site, table, bot))
        except (UnknownBot, SiteError, BotFault, PlatformFault, ValueError) as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            sys.exit(130)

    def _play(self, site: Site, table: int, bot: ProgramPlayer) -> dict[str, Any]:
        try:
            state = Bridge(site, table, bot, self._say).play()
            bot.finish()
            return state
        except (BotFault, PlatformFault, KeyboardInterrupt) as error:
            log = bot.take_log().strip()
            if log and log not in str(error):
                self._say(log)
            with contextlib.suppress(SiteError):  # so that the others are not kept waiting
                site.request("POST", f"tables/{table}/leave/", json={})
                self._say("You have left the table. Connect again to take a seat back from its stand-in.")
            raise
        finally:
            bot.close()

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _report(self, state: dict[str, Any]) -> None:
        winner = state["result"]["winner"]
        totals = state["sheet"]["totals"]
        team = (state["seat"] or 0) % 2
        outcome = "Nobody won" if winner is None else "Your team won" if winner == team else "Your team lost"
        self._say(f"{outcome}: {totals[team]} penalty points to {totals[1 - team]}.")
