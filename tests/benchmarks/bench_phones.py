"""What one change costs the whole site, with no phone, one and a hundred on its pages, beside 1.0.

PHONES_ONLY=lobby,wall chooses among the pages, and PHONES_RELEASE=no leaves 1.0 out.
"""

import itertools
import os
import statistics
import tempfile
import time

from core.system.files import allow_many_open_files
from tests.benchmarks.figures import verdict
from tests.benchmarks.phone_scenes import PHONES, Scenes
from tests.support.baseline import release_site
from tests.support.phones import Phone, Phones
from tests.support.server import Site, wait_for

# Long enough for the site to finish with a change, and for the next not to be merged with it.
QUIET = 1.2
CHECKED = 3


class Meter:
    """The site's processor time, less what it spends when nothing happens."""

    def __init__(self, site):
        # Linux's clock of each process, since psutil counts in steps of 10 ms.
        self.clocks = [(~process.pid << 3) | 2 for process in site.processes()]
        self.idle_share = 0
        time.sleep(3)
        began = self.read()
        time.sleep(6)
        self.idle_share = (self.read() - began) / 6

    def read(self):
        return sum(map(time.clock_gettime, self.clocks)) - self.idle_share * time.monotonic()


def settle(phones, since):
    def is_quiet():
        last = max([since, *(phone.changed_at for phone in phones)])
        return time.monotonic() > last + QUIET and not any(phone.busy for phone in phones)

    wait_for(is_quiet, "the phones", timeout=300, every=0.05)


def measure(site, meter, scene, sessions, changes):
    """The median processor time of a change, and the longest wait for the last phone to show one."""
    change, paths = scene()
    costs = []
    waits = [0]
    with Phones(site.url) as hall:
        places = zip(itertools.cycle(paths), sessions)
        phones = hall.open_all([Phone(site.url, path, session) for path, session in places])
        settle(phones, time.monotonic() + 2 * bool(phones))
        for _ in range(changes):
            began = time.monotonic()
            spent = meter.read()
            change()
            settle(phones, time.monotonic())
            costs.append(meter.read() - spent)
            waits += [phone.changed_at - began for phone in phones]
        for phone in phones[:CHECKED]:
            is_concerned = phone.path == paths[0]
            assert phone.changed_at > began or not is_concerned, f"{phone.path} did not change."
            assert hall.run(phone.is_current()), f"{phone.path} is not current."
    return 1000 * statistics.median(costs), max(waits)


def report(site, title, changes):
    print(
        f"\n{title:24}{'ms of processor time, by phones':>33}{'last current':>23}\n"
        f"{'':12}{'signed in':12}{0:>9}{1:>12}{PHONES:>12}{'ratio':>10}{'s':>13}"
    )
    site.start()
    try:
        scenes = Scenes(site)
        meter = Meter(site)
        only = os.environ.get("PHONES_ONLY")
        for name in only.split(",") if only else scenes.NAMES:
            scene = getattr(scenes, name)
            alone, _ = measure(site, meter, scene, [], changes)
            for signed_in, sessions in [("no", [None] * PHONES), ("yes", scenes.sessions)]:
                one, _ = measure(site, meter, scene, sessions[:1], changes)
                many, wait = measure(site, meter, scene, sessions, changes)
                figures = f"{alone:9.0f}{one:12.0f}{many:12.0f}{many / one:10.1f}{wait:13.2f}"
                print(
                    f"{name:12}{signed_in:12}{figures}  {verdict(many <= 3 * one and wait < 2)}", flush=True
                )
    finally:
        site.stop()


def main():
    allow_many_open_files()
    with tempfile.TemporaryDirectory() as folder:
        report(Site(folder), "Today", changes=3)
    if os.environ.get("PHONES_RELEASE") != "no":
        with tempfile.TemporaryDirectory() as folder:
            report(release_site(folder), "1.0", changes=1)
