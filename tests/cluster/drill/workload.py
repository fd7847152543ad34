"""What the site is kept busy with while it is broken: live tables, bot cups and the ladder."""

import contextlib
import threading
from pathlib import Path

from bots import starter
from tests.cluster.drill import audit
from tests.cluster.drill.players import Pair, Visitor
from tests.support.accounts import make_tokens
from tests.support.server import wait_for


class Workload:
    def __init__(self, site, tables, deals, pace):
        self.site = site
        self.last_orders = threading.Event()
        self.over = threading.Event()
        names = [f"player{number}" for number in range(2 * tables)]
        *tokens, director = make_tokens(site, [*names, "director"])
        self.director = Visitor(site, director, 0, self.over)
        table = {"pace": pace, "rules": {"deals": deals}}
        self.pairs = [
            Pair(site, names[n : n + 2], tokens[n : n + 2], table, self.last_orders, self.over)
            for n in range(0, len(names), 2)
        ]

    def __enter__(self):
        source = Path(starter.__file__).read_bytes()
        for name in ("first", "second"):
            self._direct("bots/", data={"name": name}, files={"source": ("bot.py", source)})
        self.club = self._direct("clubs/", json={"name": "Drill"})["id"]
        self.start_cup()
        for pair in self.pairs:
            pair.start()
        return self

    def __exit__(self, *exception):
        self.over.set()

    def _direct(self, route, **content):
        answer = self.director.request("POST", route, **content)
        assert answer.is_success, f"The director was refused at {route}: {answer.text}"
        return answer.json()

    def start_cup(self):
        settings = {
            "format": "double_elimination",
            "venue": "online",
            "bot_pace": 0.05,
            "rules": {"deals": [1]},
        }
        cup = self._direct("tournaments/", json={"club": self.club, "name": "Cup", **settings})["id"]
        for _ in range(6):
            self._direct(f"tournaments/{cup}/entries/", json={"players": ["bot:greedy", "bot:expert"]})
        self._direct(f"tournaments/{cup}/rounds/", json={"number": 1})

    def start_season(self):
        """It sets the ladder playing again."""
        self.site.python("from bots.ladder.standings import start_season; start_season()")

    @property
    def seats(self):
        return [seat for pair in self.pairs for seat in pair.seats]

    @property
    def moves(self):
        return sum(pair.moves for pair in self.pairs)

    def finish(self, patience):
        """Starts nothing new, lets all that is under way end, and gives the audit's complaints."""
        self.last_orders.set()
        self.site.sql("UPDATE bots_bot SET paused = true")
        with contextlib.suppress(AssertionError):
            wait_for(self._has_settled, timeout=patience, every=1)
        self.over.set()
        return [
            *audit.counted(self.site, audit.UNSETTLED | audit.NEVER | audit.MISCOUNTED),
            *audit.ladder(self.site),
            *audit.records(self.site, self.seats),
            *audit.clients(self.seats),
        ]

    def _has_settled(self):
        playing = any(pair.is_alive() for pair in self.pairs)
        return not playing and not audit.counted(self.site, audit.UNSETTLED)

    def summary(self):
        [(scored, rated, cup)] = self.site.sql(
            """SELECT (SELECT count(scored_at) FROM games_match), (SELECT count(season_id) FROM bots_seriesmatch),
            (SELECT count(*) FROM tournaments_pairing WHERE outcome = 'played')"""
        )
        return (
            f"{len(self.seats) // 2} tables, {self.moves} acknowledged moves, "
            f"{scored} matches scored, {rated} rated, {cup} in cups"
        )
