from importlib import import_module

from django.apps import AppConfig, apps
from django.utils.module_loading import autodiscover_modules, module_has_submodule
from django.utils.translation import gettext

from engine.words import translate_with

# Receivers are called in the order of their import, and so take their locks in it.
LOWEST_FIRST = ("core", "accounts", "games", "bots", "tournaments")


class DeployConfig(AppConfig):
    """The top layer, which joins the apps to each other and to Celery."""

    name = "deploy"

    def ready(self) -> None:
        """Load every app's receivers and tasks, since any process may send any signal or queue any job."""
        from deploy import celery  # noqa: F401

        for label in LOWEST_FIRST:
            if module_has_submodule(apps.get_app_config(label).module, "receivers"):
                import_module(f"{label}.receivers")
        autodiscover_modules("receivers", "tasks")
        translate_with(gettext)
