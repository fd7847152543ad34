"""The Celery entry point: `celery -A deploy.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "deploy.settings")

app = Celery("pushtable")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The current app is otherwise per thread, and requests run on many.
app.set_default()
