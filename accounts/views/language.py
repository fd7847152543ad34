"""The page on which anyone picks their language."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User
from accounts.services.account import check_language, set_language
from core import languages

LONGEST_ADDRESS = 2000


def pick(request: HttpRequest) -> HttpResponse:
    """Offer the languages, keep the choice in this browser and on the account, and go back."""
    back = _way_back(request)
    if request.method != "POST":
        in_browser = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        has_picked = bool(getattr(request.user, "language", "") or in_browser)
        return render(request, "languages/pick.html", {"back": back, "has_picked": has_picked})
    code = request.POST.get("language", "")
    check_language(code)
    if isinstance(request.user, User):
        set_language(request.user, code)
    response = HttpResponseRedirect(back)
    if code:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            code,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response


def _way_back(request: HttpRequest) -> str:
    """The page that they came from, if it is on this site, without a language that would overrule their choice."""
    address = request.GET.get("next", "")
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    # Taking an address apart drops its tabs and line ends, and what is left of it may name another site.
    if not is_local or not address.isprintable() or len(address) > LONGEST_ADDRESS:
        return "/"
    parts = urlsplit(address)
    query = QueryDict(parts.query, mutable=True)
    if query.pop(languages.PARAMETER, None):
        parts = parts._replace(query=query.urlencode())
    return parts.geturl()
