"""Settings for `--without-sweeper`, which shows that the drill can fail. Lost jobs then stay lost."""

from django.apps import AppConfig

from deploy.settings import *  # noqa: F403
from deploy.settings import INSTALLED_APPS


class Sabotage(AppConfig):
    name = "tests.cluster.drill"

    def ready(self):
        from core.jobs.schedule import CHORES

        del CHORES["sweep_jobs"]


INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Sabotage"]
