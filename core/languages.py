"""Which language a request or a socket is answered in, and text that belongs to no one reader."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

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
