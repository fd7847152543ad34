"""The moderators' pages: the queue, one subject, the log and the site's invitations."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import ActForm
from accounts.models import Act
from accounts.moderation import acts, reports
from accounts.moderation.kinds import LARGEST_ID, SubjectKind, kind_named, missing
from accounts.services import door
from core.feedback import refusal_as_message, refusal_on
from core.forms import numbers_in
from core.refusals import NotFound

View = Callable[..., HttpResponse]
ROWS_A_PAGE = 25
REASONS_IN_THE_QUEUE = 3


def moderators_page(view: View) -> View:
    """A page for moderators alone."""

    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        reports.require_moderator(request.user)
        return view(request, **route)

    return guarded


@moderators_page
def queue(request: HttpRequest) -> HttpResponse:
    """The subjects that have open reports."""
    page = Paginator(reports.queue_for(request.user), ROWS_A_PAGE).get_page(request.GET.get("page"))
    still_open = reports.reports_for(request.user).filter(answer=None)
    cases = [
        {
            "kind": kind_named(row["kind"]),
            "count": row["count"],
            "reports": list(
                still_open.filter(kind=row["kind"], subject_id=row["subject_id"])[:REASONS_IN_THE_QUEUE]
            ),
        }
        for row in page
    ]
    return render(request, "moderation/queue.html", {"tab": "queue", "page": page, "cases": cases})


@moderators_page
def subject(request: HttpRequest, kind_name: str, subject_id: int) -> HttpResponse:
    """One subject: its reports, its context, what has been done, and what can be."""
    kind = kind_named(kind_name)
    if subject_id > LARGEST_ID:
        raise missing()
    form = ActForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            act = acts.perform(request.user, kind=kind, subject_id=subject_id, **form.cleaned_data)
            messages.success(request, f"{act.get_action_display()}: {act.label}")
            return redirect("moderation:queue" if act.action == Act.Action.DISMISS else request.path)
    about = Q(kind=kind.name, subject_id=subject_id)
    shown = _describe(request, kind, subject_id)
    complaints = reports.reports_for(request.user).filter(about).order_by("-pk")
    if not shown and not complaints.exists():
        raise missing()
    if shown.get("account"):
        about |= Q(account=shown["account"])
    context = {
        "kind": kind,
        "form": form,
        "reports": complaints[:ROWS_A_PAGE],
        "has_open": complaints.filter(answer=None).exists(),
        "acts": acts.log_for(request.user).filter(about)[:ROWS_A_PAGE],
    }
    return render(request, "moderation/subject.html", {**context, **shown})


def _describe(request: HttpRequest, kind: SubjectKind[Any], subject_id: int) -> dict[str, Any]:
    """What the page shows of the subject itself, which is nothing if it is deleted or private."""
    try:
        found = kind.find(subject_id)
    except NotFound:
        return {}
    is_visible = kind.is_visible(request, found)
    if not is_visible and not kind.is_open_to_moderators(found):
        return {}
    account = kind.account(found)
    in_force = account.acts_on.in_force().filter(kind="user") if account else []
    return {
        "label": kind.label(found),
        "url": kind.url(found) if is_visible else "",
        "facts": kind.context(found),
        "account": account,
        "in_force": {act.action: act for act in in_force},
        "is_hidden": getattr(found, "is_hidden", False),
    }


@moderators_page
def log(request: HttpRequest) -> HttpResponse:
    """Everything that moderators have done."""
    page = Paginator(acts.log_for(request.user), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "moderation/log.html", {"tab": "log", "page": page})


@require_POST
@moderators_page
def undo(request: HttpRequest, act_id: int) -> HttpResponse:
    """Take an act back."""
    with refusal_as_message(request):
        line = acts.undo(request.user, act_id)
        messages.success(request, _("That is undone."))
        return redirect(line)
    return redirect("moderation:log")


@moderators_page
def invitations(request: HttpRequest) -> HttpResponse:
    """Make and cancel the links that let people sign up."""
    still_open = door.invitations_for(request.user)
    if request.method != "POST":
        context = {"tab": "invitations", "invitations": still_open, "needed": settings.INVITATION_ONLY}
        return render(request, "moderation/invitations.html", context)
    with refusal_as_message(request):
        if "cancel" in request.POST:
            still_open.filter(pk__in=numbers_in(request.POST, "cancel")).delete()
        else:
            door.invite(request.user, request.POST.get("note", ""))
    return redirect("moderation:invitations")
