"""The long drill: random faults in stretches, in each of which the site must get work done."""

import json
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from deploy.launch.supervisor import LaunchError
from tests.cluster.drill import audit
from tests.cluster.drill.random_faults import Missed, draw_faults
from tests.cluster.drill.sites import MODES
from tests.cluster.drill.workload import Workload
from tests.support.server import wait_for

TABLES = 10
STRETCH = 25
LONGEST_PAUSE = 0.3
MOVES_AFTER_A_FAULT = 3
RATED = "SELECT count(season_id) FROM bots_seriesmatch"
ATTEMPTS_ALLOWED = """
import json
from core.jobs.kinds import KINDS
print(json.dumps({name: kind.attempts for name, kind in KINDS.items()}))
"""
# The attempt that each job is on, or waits for.
ATTEMPTS_REACHED = """SELECT kind, CASE status WHEN 'queued' THEN attempts + 1 ELSE attempts END
    FROM games_job WHERE status IN ('queued', 'running')"""
FAILED_JOBS = "SELECT kind, key, error FROM games_job WHERE status = 'failed'"


class Run:
    """One mode's share of the faults."""

    def __init__(self, work, seed, patience):
        self.work = work
        self.site = work.site
        self.seed = seed
        self.patience = patience
        self.draws = draw_faults(self.site.mode, seed)
        self.attempts = json.loads(self.site.python(ATTEMPTS_ALLOWED))
        self.began = time.monotonic()
        self.injected = []  # each one's time of day, as in the site's log, and name
        self.missed = 0

    def inject(self, count, deadline):
        """Gives the complaints, having stopped at the first stretch that has any."""
        while len(self.injected) < count and time.monotonic() < deadline:
            before = self._work_done()
            goal = min(len(self.injected) + STRETCH, count)
            while len(self.injected) < goal and time.monotonic() < deadline:
                self._inject_one()
            self._wait_for_work(before)
            self._show_progress(count, before)
            if complaints := audit.counted(self.site, audit.NEVER):
                return complaints
            if len(self.injected) < count:
                self._keep_busy()
        return []

    def _inject_one(self):
        fault, chance = next(self.draws)
        time.sleep(chance.uniform(0, LONGEST_PAUSE))
        wait_for(self._all_have_attempts_left, "a job's last attempt", self.patience)
        self.injected.append((time.strftime("%H:%M:%S", time.gmtime()), fault.__name__.replace("_", " ")))
        try:
            fault(self.site, chance)
        except Missed:
            self.injected.pop()
            self.missed += 1
            return
        moves = self.work.moves + MOVES_AFTER_A_FAULT
        wait_for(lambda: self.work.moves >= moves, "moves after the last fault", self.patience, every=0.02)

    def _all_have_attempts_left(self):
        """A job that loses every attempt is given up, by design. So one on its last is left to finish."""
        return all(attempt < self.attempts[kind] for kind, attempt in self.site.sql(ATTEMPTS_REACHED))

    def _work_done(self):
        by_pair = {f"moves by pair {number}": pair.moves for number, pair in enumerate(self.work.pairs)}
        return {**self._totals(), **by_pair}

    def _totals(self):
        return {
            "moves acknowledged": self.work.moves,
            "players' matches scored": len({seat.table for seat in self.work.seats if seat.done}),
            "ladder matches rated": self.site.sql(RATED)[0][0],
        }

    def _wait_for_work(self, before):
        deadline = time.monotonic() + self.patience
        while idle := [what for what, count in self._work_done().items() if count == before[what]]:
            assert time.monotonic() < deadline, f"The last stretch had no {', and no '.join(idle)}."
            time.sleep(0.25)

    def _show_progress(self, count, before):
        work = ", ".join(f"{total - before[what]} {what}" for what, total in self._totals().items())
        print(f"{self.site.mode} {len(self.injected)}/{count} at {self.minutes:.1f} min: {work}", flush=True)

    def _keep_busy(self):
        if not self.site.sql(audit.UNSETTLED["brackets are unfinished"])[0][0]:
            self.work.start_cup()
        if not self.site.sql("SELECT count(*) FROM bots_series WHERE status = 'queued' AND NOT spare")[0][0]:
            self.work.start_season()

    @property
    def minutes(self):
        return (time.monotonic() - self.began) / 60

    def report(self, complaints):
        mode = self.site.mode
        for name, count in Counter(name for _at, name in self.injected).most_common():
            print(f"{count:5} {name}")
        print(f"{self.missed:5} more found nothing to hit, and are not counted")
        if complaints:
            self._explain()
        faults = f"{mode}, seed {self.seed}, {len(self.injected)} faults in {self.minutes:.1f} min"
        audit.report(f"{faults}, {self.work.summary()}", complaints)

    def _explain(self):
        lines = [f"{number:5} {at} {name}" for number, (at, name) in enumerate(self.injected, 1)]
        folder = Path(tempfile.mkdtemp(prefix="pushtable-drill-"))
        (folder / "faults.txt").write_text("\n".join(lines))
        (folder / "site.log").write_text(self.site.log)
        print(
            f"With --mode {self.site.mode} --seed {self.seed}, the last faults were:",
            *lines[-STRETCH:],
            sep="\n",
        )
        print(f"All of them, and the site's log, are in {folder}")
        for kind, key, error in self.site.sql(FAILED_JOBS)[:3]:
            print(f"The job {kind} {key} failed: {error}")


def _drill_one(site, count, seed, deadline, patience):
    with Workload(site, TABLES, deals=[1], pace=0.25) as work:
        run = Run(work, seed, patience)
        try:
            complaints = run.inject(count, deadline)
            if not complaints and len(run.injected) < count:
                complaints.append(f"time ran out after {len(run.injected)} of {count} faults")
            complaints += work.finish(patience)
        except (AssertionError, LaunchError) as error:
            complaints = [str(error)]
        except Exception:  # whatever stopped it, the faults that led there are wanted
            complaints = [traceback.format_exc()]
        run.report(complaints)
    return not complaints


def drill(modes, faults, seed, minutes, patience, environment):
    """Shares the faults and the time between the modes. Says whether all passed."""
    print(f"{faults} faults, with --seed {seed}", flush=True)
    end = time.monotonic() + 60 * minutes
    passed = True
    for place, mode in enumerate(modes):
        count = len(range(place, faults, len(modes)))
        deadline = time.monotonic() + (end - time.monotonic()) / (len(modes) - place)
        with MODES[mode].running(environment) as site:
            passed &= _drill_one(site, count, seed, deadline, patience)
    return passed
