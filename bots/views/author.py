"""The pages that only a bot's author uses."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.viewers import account_of
from bots import limits
from bots.kit.packing import PROGRAM
from bots.models import BotLog, Upload
from bots.runner import Limits
from bots.services import authoring, challenges, listing
from bots.services.availability import refused_kinds, why_no_uploads
from bots.workbench.newbot import starter_source
from core.feedback import refusal_as_message, refusal_on
from core.forms import LimitedFileInput, number_in


class UploadForm(forms.Form):
    """A bot's name and its file."""

    name = forms.CharField(
        label=_("Name"),
        max_length=limits.NAME_LENGTH,
        help_text=_("The name of one of your bots makes a new version of it."),
    )
    source = forms.FileField(
        label=_("File"),
        widget=LimitedFileInput(limits.UPLOAD_BYTES, accept=".py,.wasm,.zip"),
        help_text=_("A .py or .wasm file, or a .zip with bot.py or bot.wasm and its data, of at most 10 MB."),
    )


def upload(request: HttpRequest) -> HttpResponse:
    """The form for a new bot or version."""
    sent = request.method == "POST" and request.user.is_authenticated
    form = (
        UploadForm(request.POST, request.FILES)
        if sent
        else UploadForm(initial={"name": request.GET.get("name")})
    )
    if form.is_valid():
        with refusal_on(form):
            return redirect(
                authoring.upload(account_of(request), form.cleaned_data["name"], form.cleaned_data["source"])
            )
    context = {
        "form": form,
        "no_uploads": why_no_uploads(),
        "refused": refused_kinds(),
        "limits": Limits(),
        "most_files": limits.FILES,
        "unpacked_mb": limits.UNPACKED_BYTES >> 20,
        "memory_mb": Limits.memory_bytes >> 20,
    }
    return render(request, "bots/upload.html", context)


def _download(name: str, body: bytes, kind: str) -> HttpResponse:
    return HttpResponse(
        body, kind, headers={"Content-Disposition": content_disposition_header(True, name) or ""}
    )


def starter_file(request: HttpRequest, name: str = "starter.py", kind: str = "text/x-python") -> HttpResponse:
    """A small working bot to begin from."""
    return _download(name, starter_source(PROGRAM, name).encode(), kind)


@require_POST
@login_required
def change(request: HttpRequest, bot_id: int) -> HttpResponse:
    """Pause, resume, roll back or delete a bot, or say who may play it."""
    bot = authoring.bot_numbered(bot_id)
    user = request.user
    form = request.POST
    with refusal_as_message(request):
        if "delete" in form:
            authoring.delete_bot(user, bot)
            messages.success(request, _("The bot is deleted."))
            return redirect("bots:ladder")
        if "list" in form:
            listing.make_public(user, bot)
        elif "open_to_play" in form:
            authoring.set_open_to_play(user, bot, form["open_to_play"] == "yes")
        elif "version" in form:
            authoring.roll_back(user, bot, number_in(form, "version") or 0)
        else:
            authoring.set_paused(user, bot, "pause" in form)
    return redirect(bot)


@require_POST
@login_required
def challenge(request: HttpRequest, bot_id: int) -> HttpResponse:
    """Start an unrated series."""
    bot = authoring.bot_numbered(bot_id)
    form = request.POST
    with refusal_as_message(request):
        matches = min(number_in(form, "matches") or 100, limits.CHALLENGE_MATCHES)
        return redirect(challenges.challenge(request.user, bot, form.get("opponent", ""), matches))
    return redirect(bot)


@login_required
def logs(request: HttpRequest, bot_id: int) -> HttpResponse:
    """What the bot printed, and why it forfeited."""
    bot = authoring.bot_numbered(bot_id)
    authoring.require_owner(request.user, bot)
    written = BotLog.objects.filter(version__bot=bot).select_related("version").order_by("-pk")
    forfeits = "forfeits" in request.GET
    if forfeits:
        written = written.exclude(fault="")
    context = {
        "bot": bot,
        "forfeits": forfeits,
        "page": Paginator(written, 20).get_page(request.GET.get("page")),
        "days": limits.LOG_DAYS,
    }
    return render(request, "bots/logs.html", context)


@login_required
def source(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    """A version's files, as a zip."""
    bot = authoring.bot_numbered(bot_id)
    authoring.require_owner(request.user, bot)
    files = get_object_or_404(Upload, version=authoring.version_numbered(bot, number))
    return _download(f"{bot.name}-{number}.zip", bytes(files.archive), "application/zip")
