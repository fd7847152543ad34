"""The administrator's page: workers, queues, failed jobs, and links that reset a password."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.addresses import public_url
from accounts.errors import Forbidden
from accounts.forms import numbers_in
from accounts.models import User
from accounts.services import password_reset_path
from accounts.text import tidy
from bots.services.availability import why_no_uploads
from deploy.ops import health
from games.jobs import retry, roll
from games.models import Job


@never_cache
@login_required
def staff_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise Forbidden(_("This page is for the site's administrator."))
    context: dict[str, Any] = {}
    if "retry" in request.POST:
        for row in Job.objects.filter(pk__in=numbers_in(request.POST, "retry")):
            retry(row)
            messages.success(request, _("The job is queued again."))
        return redirect("staff")
    if "username" in request.POST:
        if user := User.objects.filter(
            username__iexact=tidy(request.POST["username"]), is_active=True
        ).first():
            context["reset_link"] = public_url(request, password_reset_path(user))
        else:
            messages.error(request, _("There is no account with that username."))
    running = {row.worker: row for row in Job.objects.filter(status=Job.Status.RUNNING)}
    context |= {
        "parts": health.readiness(),
        "no_uploads": why_no_uploads(),
        "queues": health.queue_figures(),
        "workers": [(worker, running.get(worker.name)) for worker in roll.present()],
        "failed": Job.objects.filter(status=Job.Status.FAILED).order_by("-finished_at")[:50],
    }
    return render(request, "staff.html", context)
