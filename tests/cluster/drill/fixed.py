"""The ordinary drill: each of a few faults in turn, on a cluster."""

import time

from tests.cluster.drill import audit
from tests.cluster.drill.faults import FAULTS
from tests.cluster.drill.workload import Workload

TABLES = 20


def drill(cluster, deals, rounds, patience):
    """Says whether it passed."""
    with Workload(cluster, TABLES, deals, pace=0.5) as work:
        for turn in range(rounds):
            if turn:
                work.start_season()
            for fault in FAULTS:
                time.sleep(2)
                print(fault.__name__.replace("_", " "), flush=True)
                fault(cluster)
        complaints = work.finish(patience)
        audit.report(f"{rounds * len(FAULTS)} faults, {work.summary()}", complaints)
    return not complaints
