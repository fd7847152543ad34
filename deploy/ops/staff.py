"""The administrator's page: workers, queues, failed jobs, and links that reset a password."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.services.account import password_reset_path
from bots.services.availability import why_no_uploads
from core.addresses import public_url
from core.forms import numbers_in
from core.jobs import retry, roll
from core.models import Job, Worker
from core.refusals import Forbidden
from core.text import tidy
from deploy.logs import struck_out
from deploy.ops import health

FAILURES_SHOWN = 50


def _retry(request: HttpRequest) -> None:
    rows = Job.objects.filter(status=Job.Status.FAILED)
    if request.POST["retry"] != "all":
        rows = rows.filter(pk__in=numbers_in(request.POST, "retry"))
    for row in rows:
        retry(row)
    queued = ngettext("%(count)d job is queued again.", "%(count)d jobs are queued again.", len(rows))
    messages.success(request, queued % {"count": len(rows)})


def _work_of(worker: Worker) -> str:
    """Its running jobs, of which there may be many: it has threads beside its slot."""
    running = Job.objects.filter(status=Job.Status.RUNNING, worker=worker.name).order_by("pk")
    kinds = Counter(row.kind for row in running)
    alone = [str(row) for row in running if kinds[row.kind] == 1]
    return ", ".join(alone + [f"{kind} ({count})" for kind, count in kinds.items() if count > 1])


@never_cache
@login_required
def staff_page(request: HttpRequest) -> HttpResponse:
    """Shows the site's state, and takes a retry or a request for a reset link."""
    if not request.user.is_staff:
        raise Forbidden(_("This page is for the site's administrator."))
    context: dict[str, Any] = {}
    if "retry" in request.POST:
        _retry(request)
        return redirect("staff")
    name = tidy(request.POST.get("username", ""))
    user = User.objects.filter(username__iexact=name, is_active=True).first() if name else None
    if user:
        context = {"reset_for": user, "reset_link": public_url(request, password_reset_path(user))}
    failed = Job.objects.filter(status=Job.Status.FAILED).order_by("-finished_at")
    context |= {
        "parts": [
            (health.WORDS.translate(part), health.WORDS.translate(state), state == health.OK)
            for part, state in health.readiness().items()
        ],
        "no_uploads": why_no_uploads(),
        "queues": health.queue_figures(),
        "workers": [(worker, _work_of(worker)) for worker in roll.present()],
        # An administrator may be a player too, and an error can quote a hand.
        "failed": [(job, struck_out(job.error)) for job in failed[:FAILURES_SHOWN]],
        "failed_count": failed.count(),
    }
    return render(request, "staff.html", context)
