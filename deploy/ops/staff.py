"""The administrator's page: workers, queues, failed jobs, and links that reset a password."""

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
from core.models import Job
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


@never_cache
@login_required
def staff_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise Forbidden(_("This page is for the site's administrator."))
    context: dict[str, Any] = {}
    if "retry" in request.POST:
        _retry(request)
        return redirect("staff")
    name = tidy(request.POST.get("username", ""))
    if name and (user := User.objects.filter(username__iexact=name, is_active=True).first()):
        context = {"reset_for": user, "reset_link": public_url(request, password_reset_path(user))}
    running = {row.worker: row for row in Job.objects.filter(status=Job.Status.RUNNING)}
    failed = Job.objects.filter(status=Job.Status.FAILED).order_by("-finished_at")
    context |= {
        "parts": health.readiness(),
        "no_uploads": why_no_uploads(),
        "queues": health.queue_figures(),
        "workers": [(worker, running.get(worker.name)) for worker in roll.present()],
        # An administrator may be a player too, and an error can quote a hand.
        "failed": [(job, struck_out(job.error)) for job in failed[:FAILURES_SHOWN]],
        "failed_count": failed.count(),
    }
    return render(request, "staff.html", context)
