"""Two places where Django's handling of an address would trip a program."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware import common

PROBES = {"/healthz", "/readyz", "/metrics"}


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
