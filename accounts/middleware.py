"""Gives someone who is signed in the language that they picked, on whichever device."""

import contextlib
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core import languages
from core.middleware import PROBES
from core.refusals import OUTAGES


def account_language(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django's LocaleMiddleware has chosen by the browser. This overrules it, once the account is known."""

    def in_own_language(request: HttpRequest) -> HttpResponse:
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES and request.path not in PROBES
        is_accounts_choice = False
        # With the database away, the page that says so comes in the browser's language.
        with contextlib.suppress(*OUTAGES):
            user = request.user if has_session else None
            languages.speak(request, user)
            is_accounts_choice = bool(getattr(user, "language", ""))
        response = respond(request)
        if is_accounts_choice and request.session.is_empty():
            # They have signed out. Their choice would otherwise go to the next account in this browser.
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return response

    return in_own_language
