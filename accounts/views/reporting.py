"""The pages with which anyone reports something, or blocks someone."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import ReportForm
from accounts.moderation import reports
from accounts.moderation.kinds import kind_named
from accounts.services import blocks
from accounts.viewers import account_of
from core.feedback import refusal_as_message, refusal_on


@never_cache
def report(request: HttpRequest, kind_name: str, subject_id: int) -> HttpResponse:
    """Ask what is wrong, and put it in the moderators' queue."""
    kind = kind_named(kind_name)
    subject = reports.find_reportable(request, kind, subject_id)
    account = kind.account(subject)
    form = ReportForm(request.POST or None)
    if subject != account:
        del form.fields["about"]
    if account is None or not request.user.is_authenticated:
        del form.fields["block"]
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form), transaction.atomic():
            reports.report(request, kind, subject_id, chosen["reason"], of_name=chosen.get("about") == "name")
            if account and chosen.get("block"):
                blocks.block(account_of(request), account)
            return redirect(f"{request.path}?sent")
    context = {
        "form": form,
        "kind": kind,
        "label": kind.label(subject),
        "back": kind.url(subject),
        "account": account,
    }
    return render(request, "moderation/report.html", {**context, "sent": "sent" in request.GET})


@require_POST
@login_required
def block(request: HttpRequest, user_id: int) -> HttpResponse:
    """Block a person, or unblock them."""
    other = kind_named("user").find(user_id)
    with refusal_as_message(request):
        if "unblock" in request.POST:
            blocks.unblock(account_of(request), other)
            messages.success(request, _("%(name)s can join your tables again.") % {"name": other.name})
        else:
            blocks.block(account_of(request), other)
            message = _("%(name)s cannot join your tables now, and you will not see their chat.")
            messages.success(request, message % {"name": other.name})
    return redirect("accounts:account" if request.POST.get("unblock") == "listed" else other.page_url)
