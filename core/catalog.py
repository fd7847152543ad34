"""The translations that scripts use, as a script that is made once for each language."""

import hashlib
from functools import cache
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.i18n import JavaScriptCatalog

from core import languages

YEAR = 365 * 24 * 3600


@cache
def _script(language: str) -> tuple[bytes, str]:
    """The script and its digest."""
    with translation.override(language):
        # Naming one app leaves out the texts of Django's admin. Those in LOCALE_PATHS always come.
        content = JavaScriptCatalog().get(HttpRequest(), packages="core").content
    return content, hashlib.blake2b(content, digest_size=6).hexdigest()


def address() -> str:
    """Where the reader's catalog is. It changes with the texts, so a browser fetches each version once."""
    language = translation.get_language()
    return f"{reverse('js-catalog')}?{urlencode({languages.PARAMETER: language, 'v': _script(language)[1]})}"


def catalog(request: HttpRequest) -> HttpResponse:
    """The script, in the language of the request."""
    content, digest = _script(translation.get_language())
    response = HttpResponse(content, content_type='text/javascript; charset="utf-8"')
    if request.GET.get("v") == digest:
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    else:
        patch_cache_control(response, private=True, no_cache=True)
    return response
