"""How long a score in an unrelated event takes while a large one is drawn or imported, beside quiet and 1.0."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.figures import verdict
from tests.support.baseline import release_site
from tests.support.server import Site, wait_for

QUIET_SCORES = 10
# A score "does not wait" if the slowest takes no more than this many quiet ones, or a person would not notice.
MOST_TIMES_QUIET = 5
UNNOTICED_SECONDS = 0.5


class Director:
    """One director's API client, with a club."""

    def __init__(self, site, name):
        self.client = site.client(site.add_user(name))
        self.club = self.send("POST", "clubs/", name=name)["id"]

    def send(self, method, route, **body):
        return self.client.request(method, route, json=body or None).raise_for_status().json()

    def event(self, format, **settings):
        made = self.send("POST", "tournaments/", club=self.club, name="E", format=format, **settings)
        return f"tournaments/{made['id']}/"

    def enter(self, event, lines):
        self.send("POST", f"{event}import/", text="\n".join(lines))


class Neighbour(Director):
    """Runs a small event, and times its scores."""

    def __init__(self, site):
        super().__init__(site, "neighbour")
        event = self.event("swiss", rules={"deals": [1]})
        self.enter(event, pairs(4))
        self.send("POST", f"{event}rounds/", number=1)
        self.match = f"matches/{self.send('GET', f'{event}matches/')['results'][0]['id']}/"
        self.points = 10

    def score(self):
        """Seconds from sending a card until its match reads `finished`."""
        self.points = 10 + self.points % 500
        began = time.perf_counter()
        self.send("PUT", f"{self.match}result/", deals=[[0, self.points]])
        wait_for(lambda: self.send("GET", self.match)["status"] == "finished", timeout=300, every=0.01)
        return time.perf_counter() - began

    def scores_during(self, work):
        """The seconds that `work` took, and those of each score that began meanwhile."""
        with ThreadPoolExecutor(1) as pool:
            began = time.perf_counter()
            running = pool.submit(lambda: (work(), time.perf_counter())[1])
            scores = [self.score()]
            while not running.done():
                scores.append(self.score())
            return running.result() - began, scores


def pairs(count):
    return [f"A{number} & B{number}" for number in range(count)]


def measure(site):
    """By kind of work: its own seconds, and those of the neighbour's scores."""
    neighbour = Neighbour(site)
    big = Director(site, "big")
    figures = {"Quiet": (0, [neighbour.score() for _ in range(QUIET_SCORES + 1)][1:])}

    swiss = big.event("swiss")
    figures["Import 500 pairs"] = neighbour.scores_during(lambda: big.enter(swiss, pairs(500)))
    figures["Draw a 500-pair Swiss"] = neighbour.scores_during(
        lambda: big.send("POST", f"{swiss}rounds/", number=1)
    )

    # At the slowest pace, so that what is measured is the draw, and not a thousand bots' moves.
    cup = big.event("single_elimination", venue="online", bot_pace=10)
    big.enter(cup, ["Team,Player 1,Player 2", *(f"T{number},bot:greedy,bot:greedy" for number in range(512))])

    def draw_cup():
        big.send("POST", f"{cup}rounds/", number=1)
        wait_for(
            lambda: big.send("GET", "tables/?page_size=1")["count"] == 256, "every table", 600, every=0.25
        )

    figures["Draw a 512-entry online cup"] = neighbour.scores_during(draw_cup)
    return figures


def run(make_site):
    with tempfile.TemporaryDirectory() as folder:
        site = make_site(folder, "--workers", "2")
        try:
            return measure(site.start())
        finally:
            site.stop()


def main():
    before = run(release_site)
    now = run(Site)
    allowed = max(MOST_TIMES_QUIET * statistics.median(now["Quiet"][1]), UNNOTICED_SECONDS)
    heads = f"{'work':>8}{'scores':>8}{'median':>8}{'slowest':>9}"
    print(f"{'A score in another event, in seconds':36}{'1.0':>33}{'now':>33}\n{'':36}{heads}{heads}")
    for name in now:
        cells = "".join(
            f"{took:8.2f}{len(scores):8}{statistics.median(scores):8.3f}{max(scores):9.3f}"
            for took, scores in (before[name], now[name])
        )
        print(f"{name:36}{cells}  under {allowed:.2f} s: {verdict(max(now[name][1]) <= allowed)}")
