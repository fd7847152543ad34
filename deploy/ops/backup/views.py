"""The administrator's page of backups."""

import logging
from collections.abc import Iterator
from typing import IO, Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from core import disk
from core.feedback import refusal_as_message
from core.refusals import Conflict, Forbidden
from core.streaming import streamed_file
from deploy.launch.first_use import typed_command
from deploy.ops.backup import automatic, shelf
from deploy.ops.backup.shelf import Occasion
from games.services import seen_decks

PIECE_BYTES = 1 << 20
REFRESH_SECONDS = 2

logger = logging.getLogger(__name__)


@never_cache
@login_required
def backups_page(request: HttpRequest) -> HttpResponseBase:
    """Lists the backups, begins another, or sends one. Sending is a POST, since it keeps its taker from tables."""
    user = request.user
    if not (isinstance(user, User) and user.is_staff):
        raise Forbidden(_("This page is for the site's administrator."))
    if settings.DATABASE_URL:
        return render(request, "backups.html", {"in_cluster": True})
    if request.method != "POST":
        return _page(request, user)
    if "download" in request.POST:
        with refusal_as_message(request):
            return _download(request, user, request.POST["download"])
    else:
        automatic.keeper.begin(Occasion.ON_REQUEST)
    return redirect("backups")


def _page(request: HttpRequest, user: User) -> HttpResponseBase:
    is_busy = automatic.keeper.is_busy  # before the list, which could otherwise miss one that has just ended
    context: dict[str, Any] = {
        "is_busy": is_busy,
        "failure": automatic.keeper.failure,
        # By the clock of the computer that holds them, which is the club's.
        "backups": [(backup, backup.taken_at.astimezone()) for backup in shelf.backups()],
        "is_automatic": settings.AUTOMATIC_BACKUPS,
        "kept": {occasion.name: most for occasion, most in shelf.KEPT.items()},
        "command": typed_command(),
        "folder": shelf.folder(),
        "free_bytes": disk.free_bytes(),
        "own_tables": seen_decks.tables_with_seat(user),
    }
    response = render(request, "backups.html", context)
    if is_busy:
        response["Refresh"] = str(REFRESH_SECONDS)
    return response


def _download(request: HttpRequest, user: User, name: str) -> HttpResponseBase:
    gone = Conflict(_("That backup is no longer kept. Choose another."))
    backup = next((backup for backup in shelf.backups() if backup.path.name == name), None)
    if backup is None:
        raise gone
    seen_decks.allow_look(user)
    try:
        file = backup.path.open("rb")
    except FileNotFoundError:
        raise gone from None
    logger.warning("The administrator with id %d downloaded %s", user.pk, name)
    response = streamed_file(request, _pieces(file), f"pushtable-{name}", "application/zip")
    response["Content-Length"] = str(backup.size)
    return response


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(PIECE_BYTES):
            yield piece
