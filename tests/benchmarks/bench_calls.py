"""What calling a round's players to their tables costs the site, with one of them listening and with a hundred."""

import contextlib
import json
import statistics
import tempfile
import time

from websockets.sync.client import connect

from tests.benchmarks.bench_phones import QUIET, Meter
from tests.benchmarks.figures import verdict
from tests.benchmarks.phone_scenes import PHONES, Scenes
from tests.support.server import Site
from tests.support.swiss import send

CHANGES = 3


def hear(socket, wanted):
    """Waits until the socket has a call, or has none."""
    while bool(json.loads(socket.recv(timeout=60))["calls"]) != wanted:
        pass


def measure(site, meter, scenes, event, phones):
    """The median processor time of drawing a round, and of one table's change, in milliseconds."""
    draws = []
    changes = []
    with contextlib.ExitStack() as closing:
        address = site.url.replace("http", "ws", 1) + "/ws/calls/"
        sockets = []
        for session in scenes.sessions[:phones]:
            cookie = {"Cookie": f"sessionid={session}"}
            sockets.append(
                closing.enter_context(
                    connect(address, origin=site.url, additional_headers=cookie, proxy=None)
                )
            )
        for _ in range(CHANGES):
            for socket in sockets:
                hear(socket, False)
            spent = meter.read()
            send(scenes.director, "POST", f"{event}rounds/", {"number": 1})
            for socket in sockets:
                hear(socket, True)
            time.sleep(QUIET)
            draws.append(meter.read() - spent)

            [call] = send(scenes.clients[-1], "GET", "calls/")["results"]
            spent = meter.read()
            send(scenes.clients[-1], "POST", f"tables/{call['table']}/join/", {})
            time.sleep(QUIET)
            changes.append(meter.read() - spent)
            scenes.director.delete(f"{event}rounds/1/").raise_for_status()
            time.sleep(QUIET)
    return [1000 * statistics.median(costs) for costs in (draws, changes)]


def main():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder).start()
        try:
            scenes = Scenes(site)
            settings = {"club": scenes.club, "name": "Online", "format": "swiss", "venue": "online"}
            event = f"tournaments/{send(scenes.director, 'POST', 'tournaments/', settings)['id']}/"
            for pair in zip(scenes.usernames[::2], scenes.usernames[1::2], strict=True):
                send(scenes.director, "POST", f"{event}entries/", {"players": pair})
            meter = Meter(site)
            one = measure(site, meter, scenes, event, 1)
            many = measure(site, meter, scenes, event, PHONES)
        finally:
            site.stop()
    print(f"{'ms of processor time, by phones':34}{1:>8}{PHONES:>8}{'ratio':>8}")
    for name, alone, together in zip(
        ("A round calls everyone", "One player sits down"), one, many, strict=True
    ):
        print(
            f"{name:34}{alone:8.0f}{together:8.0f}{together / alone:8.1f}  {verdict(together <= 3 * alone)}"
        )
