from games.models.job import Job, Schedule

__all__ = ["Job", "Schedule"]
