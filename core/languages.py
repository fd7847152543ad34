"""Which language a request or a socket is answered in."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from urllib.parse import parse_qs, urlencode

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation import gettext

# In any address, it fixes the language of that one answer: for sockets, embedded pages and screens in a hall.
PARAMETER = "language"


def is_spoken(code: object) -> bool:
    """Whether this is the code of one of the site's languages."""
    return any(code == spoken for spoken, _name in settings.LANGUAGES)


def language_for(request: HttpRequest, user: Any = None) -> str:
    """The first that is given of: the address's, the account's, the one picked in this browser, the browser's own."""
    if is_spoken(request.GET.get(PARAMETER)):
        return request.GET[PARAMETER]
    if is_spoken(getattr(user, "language", None)):
        return user.language
    return translation.get_language_from_request(request)


def speak(request: HttpRequest, user: Any = None) -> None:
    """Answer the rest of this request in its reader's language."""
    request.LANGUAGE_CODE = language_for(request, user)
    translation.activate(request.LANGUAGE_CODE)


def language_of_socket(scope: dict[str, Any]) -> str:
    """As `language_for`, from a WebSocket's handshake."""
    headers = dict(scope.get("headers", ()))
    request = HttpRequest()
    # Only this part, since a QueryDict refuses an address with very many parts.
    asked = parse_qs(scope.get("query_string", b"").decode(errors="replace")).get(PARAMETER, [""])
    request.GET = QueryDict(urlencode({PARAMETER: asked[-1]}))
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return language_for(request, scope.get("user"))


def using(language: str) -> AbstractContextManager[None]:
    """As Django's `override`, but next to free where the language is the active one, as at most tables."""
    return nullcontext() if translation.get_language() == language else translation.override(language)


def in_english() -> translation.override:
    """For making text that is stored or exported, and so belongs to no one reader."""
    return translation.override(settings.LANGUAGE_CODE)


def listed(items: Iterable[str]) -> str:
    """The items, with the reader's kind of comma between them."""
    # Translators: what stands between the items of a list.
    return gettext(", ").join(items)
