"""These models keep the names that their tables were released with."""

from core.models.allowance import Allowance
from core.models.jobs import Job, Schedule, Worker
from core.models.live import Topic, Uptime

__all__ = ["Allowance", "Job", "Schedule", "Topic", "Uptime", "Worker"]
