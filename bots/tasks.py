"""Imported at start-up by every process, so that the jobs and receivers of this app are known."""

import base64
import logging
from typing import Any

from celery.signals import worker_ready
from django.db import DatabaseError
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_deleting, account_exporting
from bots.ladder import history, matchmaker, playing, rating  # noqa: F401
from bots.models import Upload
from bots.services import authoring, availability, running

logger = logging.getLogger(__name__)


@worker_ready.connect
def try_sandbox(**kwargs: Any) -> None:
    try:
        availability.try_sandbox()
    except DatabaseError as error:
        logger.warning("The sandbox's trial could not be reported: %s", error)


@worker_ready.connect
def clear_abandoned_folders(**kwargs: Any) -> None:
    running.clear_abandoned_folders()


@receiver(account_exporting)
def export_bots(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    uploads = Upload.objects.filter(version__bot__owner=user).select_related("version__bot").order_by("pk")
    export["bots"] = [
        {"name": one.version.ref, "entry": one.entry, "zip_base64": base64.b64encode(one.archive).decode()}
        for one in uploads
    ]


@receiver(account_deleting)
def delete_bots(user: User, **kwargs: Any) -> None:
    for bot in user.bots.filter(deleted=False):
        authoring.delete_bot(user, bot)
