import contextlib
import os
import threading
import webbrowser
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser, call_command
from django.db import connection

from accounts.services import first_admin
from core.arguments import number_from, port_number
from core.system.console import ignoring_clicks
from deploy.launch import network, programs
from deploy.launch.awake import awake_during_events
from deploy.launch.locks import sole_server
from deploy.launch.supervisor import Supervisor, until_stopped
from deploy.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Migrates, then runs the site and its workers until you press Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            nargs="?",
            default="127.0.0.1",
            const="0.0.0.0",
            help="The address to serve on. --host alone serves phones on the same network.",
        )
        parser.add_argument("--port", type=port_number, default=8000, help="8000 unless given.")
        parser.add_argument(
            "--workers",
            type=number_from(1, 64),
            default=programs.default_match_workers(),
            help="How many bot matches are played at once (default here: %(default)s).",
        )
        parser.add_argument(
            "--demo",
            action="store_true",
            help="Adds a sample club with a season of nights, and a bot cup under way.",
        )
        parser.add_argument("--open", action="store_true", help="Opens the site in this machine's browser.")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        here = network.local_address(host)
        url = network.url_of(here, port)
        lan_urls = [network.url_of(address, port) for address in network.lan_addresses(host)]
        environment = _environment(host, port)
        with until_stopped(), sole_server(f"served at {url}"), Supervisor() as supervisor:
            network.require_free_port(host, port)
            self.migrate()
            if demo:
                call_command("demo", stdout=self.stdout)
            admin_path = first_admin.link()
            connection.close()
            supervisor.start(programs.web("web", host, port, environment))
            supervisor.start(*programs.workers(workers, environment))
            supervisor.wait_until("web", lambda: network.is_healthy(here, port))
            self.say(f"\nPushtable is at {url}\nIts data is in {settings.DATA_DIR}")
            if not network.is_loopback(host):
                self._invite_phones(lan_urls)
            if admin_path:
                self.say(f"\nTo become the administrator, open this link. It works once:\n{url}{admin_path}")
            self.say("\nPress Ctrl-C to stop, or close this window.")
            if options["open"]:
                _open_in_browser(url + (admin_path or "/"))
            # Without --open, its user needs to select the link.
            clicks = ignoring_clicks() if options["open"] else contextlib.nullcontext()
            with clicks, awake_during_events(self.say):
                supervisor.run()
        self.say("\nStopped.")

    def _invite_phones(self, lan_urls: list[str]) -> None:
        if not lan_urls:
            self.say(
                "\nThis machine is on no network, so phones cannot reach it. Join one, then reload the desk."
            )
            return
        self.say(f"\nPhones on the same network: {' or '.join(lan_urls)}")
        with contextlib.suppress(UnicodeEncodeError):  # a terminal with no block characters
            segno.make(lan_urls[0], micro=False).terminal(compact=True, border=2)


def _open_in_browser(url: str) -> None:
    # On a thread, since some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _environment(host: str, port: int) -> dict[str, str]:
    """What the processes should know of where they serve, unless the operator has said."""
    found = network.lan_settings(host, port)
    if host != "127.0.0.1":
        # A laptop in a hall goes by many names, and its address may change during the evening.
        local = [*settings.ALLOWED_HOSTS, host]
        found["ALLOWED_HOSTS"] = ",".join(local) if network.is_loopback(host) else "*"
    return {name: value for name, value in found.items() if not os.environ.get(name)}
