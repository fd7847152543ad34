"""Errors in the site's own look, or in the API's one shape under /api/."""

import codecs
import logging
import sys

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import disk
from core.api.errors import error_body
from core.body_limit import BODY_LEFT_OUT, MOST_BYTES
from core.forms import check_form
from core.refusals import OUTAGES, Forbidden, NotFound, Refusal, TooLarge

logger = logging.getLogger(__name__)
HEADINGS = {
    403: gettext_lazy("That is not open to you"),
    404: gettext_lazy("There is nothing here"),
    409: gettext_lazy("Things have moved on"),
    413: gettext_lazy("That is too large"),
    429: gettext_lazy("Please wait a moment"),
    500: gettext_lazy("Something went wrong"),
}


def _answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(message, code), status=status)
    context = {"status": status, "heading": HEADINGS.get(status, _("That did not work")), "message": message}
    # Without the request the page reads no session, so it still shows when the database is down.
    return HttpResponse(
        render_to_string("error.html", context, request if status < 500 else None), status=status
    )


def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = _answer(request, refusal.status, refusal.code, refusal.message)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def _check_request(request: HttpRequest) -> None:
    if BODY_LEFT_OUT in getattr(request, "scope", {}):
        message = _(
            "What you sent is over %(size)d MB, which no page takes. Go back, and choose a smaller file."
        )
        raise TooLarge(message % {"size": MOST_BYTES >> 20})
    # PostgreSQL cannot compare text that holds a NUL, so no view should have to meet one.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        raise Refusal(_("An address may not hold a NUL character."))
    # Django decodes a form by any codec that the client names, and these take the square of its length.
    if request.encoding and codecs.lookup(request.encoding).name in ("punycode", "idna"):
        raise Refusal(_("Send text as UTF-8."))
    if not request.path.startswith("/api/"):
        check_form(request.POST)


class RefusalMiddleware(MiddlewareMixin):
    """Turns refusals and outages into answers."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Refuse what no view should have to meet."""
        try:
            _check_request(request)
        except Refusal as refusal:
            return _refuse(request, refusal)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Explain a 405."""
        # A form's address opened as a page, from the history or after signing in. Django's answer is blank.
        if isinstance(response, HttpResponseNotAllowed):
            message = _("That address belongs to a button, and is not a page. Go back, and press it again.")
            page = _answer(request, 405, "method_not_allowed", message)
            page["Allow"] = response["Allow"]
            return page
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer a view's refusal, or say that the disk is full or the database away."""
        if disk.found_full(error):
            logger.warning("A request found the disk full: %s", error)
            return _refuse(request, disk.DiskFull())
        if isinstance(error, OUTAGES):
            logger.warning("A request found no database: %s", error)
            response = _answer(
                request, 503, "unavailable", _("The database cannot be reached. Please try again shortly.")
            )
            response["Retry-After"] = "2"
            return response
        return _refuse(request, error) if isinstance(error, Refusal) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's 400, or 413."""
    if disk.found_full(exception):  # Django takes a session that it cannot save for one that has ended
        return _refuse(request, disk.DiskFull())
    if isinstance(exception, RequestDataTooBig):
        return _refuse(request, TooLarge(_("What you sent is too large.")))
    return _refuse(
        request, Refusal(_("The site could not read that request, or does not answer to that address."))
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's 403."""
    return _refuse(request, Forbidden(_("Your account may not do that.")))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The answer to a failed CSRF check."""
    return _refuse(request, Forbidden(_("That page was out of date. Go back, reload it and try again.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's 404."""
    return _refuse(request, NotFound(_("The address may be mistyped, or what was here is private or gone.")))


def server_error(request: HttpRequest) -> HttpResponse:
    """The site's 500."""
    if disk.found_full(sys.exception()):  # from middleware, which `process_exception` does not hear of
        return _refuse(request, disk.DiskFull())
    return _answer(
        request, 500, "server_error", _("The fault is ours and has been logged. Please try again.")
    )
