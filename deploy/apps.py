from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext

from engine.words import translate_with


class DeployConfig(AppConfig):
    name = "deploy"

    def ready(self) -> None:
        # Every process may queue any job, so each needs the Celery app and all the tasks.
        from deploy import celery  # noqa: F401

        autodiscover_modules("tasks", "receivers")
        translate_with(gettext)
