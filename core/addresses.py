"""Links that leave this browser: invitations and QR codes."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}


def public_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    # The organizer browses on localhost, which on a phone means the phone.
    if settings.LAN_URL and split_domain_port(request.get_host())[0] in LOOPBACK:
        return settings.LAN_URL + path
    return request.build_absolute_uri(path)
