"""Links that leave this browser: invitations and QR codes."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from core import lan

LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}


def public_url(request: HttpRequest, path: str) -> str:
    """`path` as an address that another device can open."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    # The organizer browses on localhost, which on a phone means the phone.
    if _names_loopback(request) and (url := lan.lan_url()):
        return url + path
    return request.build_absolute_uri(path)


def is_at_this_machine(request: HttpRequest) -> bool:
    """Whether its sender sits at the machine that serves the site."""
    return _names_loopback(request) and request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")


def _names_loopback(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in LOOPBACK
