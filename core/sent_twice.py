"""Makes every page's form safe to send twice: the second sending gets the answer to the first, and changes nothing.

A form is known by all that it holds. That includes its CSRF token, which Django masks afresh for each page that it draws.
"""

import asyncio
import contextlib
import hashlib
import json
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import resolve_url
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from core.models import SentForm
from core.refusals import OUTAGES

REMEMBERED_FOR = timedelta(minutes=2)
PATIENCE_SECONDS = 30
LOOK_EVERY_SECONDS = 0.05


def secret_of_sending(request: HttpRequest, purpose: str) -> str | None:
    """64 hex digits that nobody can guess, and that are the same if the form comes again. None if no page sent it."""
    if request.method != "POST" or request.path.startswith("/api/"):
        return None
    if (request.encoding or "utf-8").lower() != "utf-8":  # no page of ours, and it may be slow to decode
        return None
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    content = hashlib.sha256(json.dumps([request.get_full_path(), list(request.POST.lists())]).encode())
    for _name, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                content.update(chunk)
            file.seek(0)
    return salted_hmac(f"sent-form/{purpose}", content.digest(), algorithm="sha256").hexdigest()


class SentTwiceMiddleware:
    """Keeps each form's redirect for a while. It stands outside the session, to keep a new guest's cookie too.

    A form that is answered with a page, as a refused one is, runs again, once the first sending has finished.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        key = secret_of_sending(request, "key")
        if key is None:
            return self.get_response(request)
        try:
            earlier = _claim(key, request)
        except OUTAGES:
            return self.get_response(request)  # which says that the database is away
        if earlier:
            return earlier
        response = self.get_response(request)
        with contextlib.suppress(*OUTAGES):
            _keep_answer(key, request, response)
        return response


def _claim(key: str, request: HttpRequest) -> HttpResponse | None:
    """None if this sending is the one to run, and otherwise its answer."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up_at:
        first = SentForm.objects.filter(key=key).first()
        if first is None:
            with contextlib.suppress(IntegrityError), transaction.atomic():
                SentForm.objects.create(key=key)
                return None
        elif first.sent_at < timezone.now() - REMEMBERED_FOR:
            SentForm.objects.filter(key=key, sent_at=first.sent_at).delete()
        elif first.answer:
            return _answer_again(first.answer, request)
        else:
            time.sleep(LOOK_EVERY_SECONDS)
    message = _(
        "That was sent already, and is taking a while. Go back and reload to see whether it went through."
    )
    context = {"status": 409, "heading": _("One moment"), "message": message}
    return HttpResponse(render_to_string("error.html", context), status=409)


def _browser_of(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return salted_hmac("sent-form/browser", cookie.encode(errors="replace"), algorithm="sha256").hexdigest()


def _keep_answer(key: str, request: HttpRequest, response: HttpResponse) -> None:
    sent = SentForm.objects.filter(key=key)
    if not isinstance(response, HttpResponseRedirect) or response.url.startswith(_to_sign_in()):
        sent.delete()
        return
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    sent.update(answer={"to": response.url, "cookies": cookies, "browser": _browser_of(request)})


def _to_sign_in() -> str:
    """A form that was sent there has not run."""
    return f"{resolve_url(settings.LOGIN_URL)}?"


def _answer_again(answer: dict[str, Any], request: HttpRequest) -> HttpResponse:
    response = HttpResponseRedirect(answer["to"])
    # A browser whose CSRF cookie has changed has had the cookies already, and any other must not have them.
    if answer["browser"] == _browser_of(request):
        for cookie in answer["cookies"]:
            response.cookies.load(cookie)
    return response


def forget_old_forms() -> None:
    """Their answers may hold a session's cookie, so they are kept no longer than is needed."""
    SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED_FOR).delete()


class FinishPosts:
    """ASGI middleware. A browser drops a request when the button is tapped again, and Django would stop half-way."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        has_body = False

        async def until_the_body_is_in() -> Any:
            nonlocal has_body
            if has_body:
                await asyncio.Future()  # Django cancels this wait when it has answered
            message = await receive()
            has_body = message["type"] == "http.request" and not message.get("more_body")
            return message

        await self.inner(scope, until_the_body_is_in if scope["method"] == "POST" else receive, send)
