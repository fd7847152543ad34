"""Where the site departs from Django's own handling of a request."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware import common, gzip

PROBES = {"/healthz", "/readyz", "/metrics"}
WORTH_COMPRESSING = 4096


def probes_on_any_host(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Load balancers and Prometheus ask each process by its IP address. These answers hold no links to forge."""

    def renamed(request: HttpRequest) -> HttpResponse:
        if request.path in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return respond(request)

    return renamed


class CommonMiddleware(common.CommonMiddleware):
    """Adds a missing slash with a 308. After a 301, a client would turn its POST into a GET and seem to succeed."""

    response_redirect_class = partial(HttpResponsePermanentRedirect, preserve_request=True)  # type: ignore[assignment]


class GZipMiddleware(gzip.GZipMiddleware):
    """Compresses large pages and answers, unless their length could give a secret away (BREACH).

    Django masks the CSRF token and pads each answer at random. That leaves keys and private names, on a page that
    repeats words which another site chose.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """Compress what is text, was only read, and is large enough to gain by it."""
        if request.method != "GET" or not isinstance(response, HttpResponse) or _may_be_probe(request):
            return response
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        if not is_text or len(response.content) < WORTH_COMPRESSING:
            return response
        return super().process_response(request, response)


def _may_be_probe(request: HttpRequest) -> bool:
    """True if another site may have sent a browser here, with its cookies and words of that site's choosing."""
    if not (request.is_secure() and request.COOKIES and request.GET):
        return False
    return request.headers.get("Sec-Fetch-Site") not in ("same-origin", "none")
