"""Background work that survives lost messages, double deliveries and killed workers."""

from core.jobs.kinds import LIVE, MATCHES, QUEUES, SCORING, job
from core.jobs.lease import LeaseLost, Run
from core.jobs.schedule import periodic
from core.jobs.sending import enqueue, retry

__all__ = ["LIVE", "MATCHES", "QUEUES", "SCORING", "LeaseLost", "Run", "enqueue", "job", "periodic", "retry"]
