"""Background work that survives lost messages, double deliveries and killed workers."""

from games.jobs.kinds import LIVE, MATCHES, QUEUES, SCORING, job
from games.jobs.lease import LeaseLost, Run
from games.jobs.schedule import periodic
from games.jobs.sending import enqueue, retry

__all__ = ["LIVE", "MATCHES", "QUEUES", "SCORING", "LeaseLost", "Run", "enqueue", "job", "periodic", "retry"]
