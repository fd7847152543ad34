"""What every app shares. A model that moved here keeps the name that its table was released with."""

from core.models.allowance import Allowance
from core.models.jobs import Job, Schedule, Share, Worker
from core.models.live import Topic, Uptime
from core.models.sent_form import SentForm

__all__ = ["Allowance", "Job", "Schedule", "SentForm", "Share", "Topic", "Uptime", "Worker"]
