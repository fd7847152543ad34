"""Whether the site is alive, whether each of its parts is ready, and its figures for Prometheus."""

import secrets
import ssl
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from core import disk
from core.jobs import QUEUES, roll
from core.live import layer
from core.models import Job
from core.refusals import Forbidden
from core.stored_text import Phrases
from deploy.ops.upgrade import is_up_to_date, require_database

OK = gettext_noop("ok")
NOT_MIGRATED = gettext_noop("not migrated: run `pushtable upgrade`")
NO_WORKER = gettext_noop("none for: %(queues)s")
NOT_REACHED = gettext_noop("cannot be reached")
FULL = gettext_noop("full, or cannot be written")
_PARTS = (gettext_noop("database"), gettext_noop("workers"), gettext_noop("disk"))
# `/readyz` says these in English, and the staff page in its reader's language.
WORDS = Phrases(*_PARTS, OK, NOT_MIGRATED, NO_WORKER, NOT_REACHED, FULL)
UNREACHABLE: tuple[type[Exception], ...] = (DatabaseError, *layer.FAULTS)


def healthz(request: HttpRequest) -> HttpResponse:
    """Answers as long as this web process serves."""
    return JsonResponse({"status": OK})


def _database() -> str:
    return OK if is_up_to_date() else NOT_MIGRATED


def _redis() -> str:
    import redis  # here, since an embedded site can do without it

    with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2) as client:
        try:
            client.ping()
        except redis.ConnectionError as error:
            if isinstance(error.__context__, ssl.SSLCertVerificationError):
                return "its certificate is refused: the log says why"
            raise
    return OK


def _workers() -> str:
    served = {queue for worker in roll.present() for queue in worker.queues.split(",")}
    missing = [queue for queue in QUEUES if queue not in served]
    return NO_WORKER % {"queues": ", ".join(missing)} if missing else OK


def readiness() -> dict[str, str]:
    """`ok`, or what is wrong, for each part that the site needs."""
    checks: dict[str, Callable[[], str]] = {"database": _database, "redis": _redis, "workers": _workers}
    found: dict[str, str] = {}
    for part, check in checks.items():
        if (part == "redis" and not settings.REDIS_URL) or (part == "workers" and found["database"] != OK):
            continue
        try:
            found[part] = check()
        except UNREACHABLE as error:
            found[part] = NOT_REACHED  # the error itself may name a host or a user
            disk.found_full(error)
    found["disk"] = FULL if disk.is_full() else OK
    return found


def readyz(request: HttpRequest) -> HttpResponse:
    """Answers 200 if every part is ready, and otherwise 503."""
    parts = readiness()
    failing = [part for part, state in parts.items() if state != OK]
    return JsonResponse(
        {"status": "failing" if failing else OK, "failing": failing, "parts": parts},
        status=503 if failing else 200,
    )


def queue_figures() -> list[dict[str, Any]]:
    """For each queue, its counts of jobs and the age of the oldest that waits."""
    unfinished = Job.objects.filter(status__in=[Job.Status.QUEUED, Job.Status.RUNNING, Job.Status.FAILED])
    rows = unfinished.values_list("queue", "status").annotate(Count("pk"), Min("created_at"))
    found = {(queue, status): (count, oldest) for queue, status, count, oldest in rows}
    now = timezone.now()
    return [
        {
            "queue": queue,
            **{status: found.get((queue, status), (0, now))[0] for status in ("queued", "running", "failed")},
            "age": (now - found.get((queue, "queued"), (0, now))[1]).total_seconds(),
        }
        for queue in QUEUES
    ]


class _Queues(Collector):
    GAUGES = {
        "queued": ("pushtable_queue_depth", "Jobs waiting."),
        "age": ("pushtable_queue_age_seconds", "How long the oldest waiting job has waited."),
        "failed": ("pushtable_failed_jobs", "Jobs that have used all their attempts."),
    }

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            require_database()
            figures = queue_figures()
        except DatabaseError:
            return  # the process's own figures are still worth having
        for key, (name, meaning) in self.GAUGES.items():
            gauge = GaugeMetricFamily(name, meaning, labels=["queue"])
            for row in figures:
                gauge.add_metric([row["queue"]], row[key])
            yield gauge


class _Disk(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        free = disk.free_bytes()
        if free is not None:
            yield GaugeMetricFamily("pushtable_disk_free_bytes", "The room beside the database.", free)


def _may_read_metrics(request: HttpRequest) -> bool:
    if settings.METRICS_TOKEN:
        offered = request.headers.get("Authorization", "").encode(errors="replace")
        return secrets.compare_digest(offered, f"Bearer {settings.METRICS_TOKEN}".encode())
    return (
        request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1") and "X-Forwarded-For" not in request.headers
    )


def metrics(request: HttpRequest) -> HttpResponse:
    """This process's figures and the queues', for Prometheus."""
    if not (_may_read_metrics(request) or request.user.is_staff):
        raise Forbidden(_("Metrics need the token in PUSHTABLE_METRICS_TOKEN."))
    shared = CollectorRegistry()
    shared.register(_Queues())
    shared.register(_Disk())
    return HttpResponse(generate_latest() + generate_latest(shared), CONTENT_TYPE_LATEST)
