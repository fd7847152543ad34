"""Background work that survives lost messages, double deliveries and killed workers."""

from core.jobs.kinds import LIVE, MATCHES, QUEUES, SCORING, UNATTENDED
from core.jobs.lease import LeaseLost, Run
from core.jobs.messages import send_task
from core.jobs.schedule import periodic
from core.jobs.sending import enqueue, retry
from core.jobs.task import job

__all__ = [
    "LIVE",
    "MATCHES",
    "QUEUES",
    "SCORING",
    "UNATTENDED",
    "LeaseLost",
    "Run",
    "enqueue",
    "job",
    "periodic",
    "retry",
    "send_task",
]
