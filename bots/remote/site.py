"""A site's API, as seen by a client with a token."""

import os
import re
import secrets
import urllib.request
from argparse import ArgumentParser
from http.client import HTTPException, InvalidURL
from json import dumps, loads
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode

from bots.runner.log import printable

DEFAULT_ADDRESS = "http://127.0.0.1:8000"
TIMEOUT_SECONDS = 60

# Each field is some text, or a file's name and content.
Form = dict[str, str | tuple[str, bytes]]


class SiteError(Exception):
    """The site refused, or could not be asked. `status` is the HTTP status, or None with no answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(printable(message.encode(errors="replace")))
        self.status = status


class Unreachable(SiteError):
    """The site is down or busy; asking again later may work."""


def add_site_arguments(parser: ArgumentParser) -> None:
    """Give a command `--site` and `--token`."""
    known = os.environ.get("PUSHTABLE_SITE", "")
    shown = (known or f"PUSHTABLE_SITE, or {DEFAULT_ADDRESS}").replace("%", "%%")
    parser.add_argument(
        "--site",
        default=known,
        help=f"the site's address (default: {shown})",
    )
    parser.add_argument(
        "--token",
        default=os.environ.get("PUSHTABLE_TOKEN", ""),
        help="an API token, from your account page (default: PUSHTABLE_TOKEN)",
    )


class Site:
    """One site's API, called as the token's account."""

    def __init__(self, address: str, token: str) -> None:
        address = address or DEFAULT_ADDRESS
        token = token.strip()
        if not re.fullmatch(r"[!-~]+", token):
            where = f"{address.rstrip('/')}/account/"
            raise SiteError(f"Give an API token with --token or PUSHTABLE_TOKEN. Make one at {where}")
        if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
            raise SiteError(f"{address!r} is not a site's address. It starts with http:// or https://.")
        self.address = address.rstrip("/")
        self.headers = {"Authorization": f"Token {token}"}
        self._opener = urllib.request.build_opener(_NoRedirects)

    def request(
        self,
        method: str,
        route: str,
        params: dict[str, Any] | None = None,
        json: dict[str, Any] | None = None,
        form: Form | None = None,
    ) -> dict[str, Any]:
        """The JSON answer of a route under /api/v1/. Raises SiteError."""
        # The command line is English, whichever language the account has picked.
        query = urlencode({**(params or {}), "language": "en"})
        address = f"{self.address}/api/v1/{route}?{query}"
        headers = {**self.headers, "Accept": "application/json", "User-Agent": "Pushtable"}
        body = None
        if form is not None:
            headers["Content-Type"], body = _multipart(form)
        elif json is not None:
            headers["Content-Type"] = "application/json"
            body = dumps(json).encode()
        try:
            status, location, content = self._exchange(
                urllib.request.Request(address, body, headers, method=method)
            )
        except (InvalidURL, ValueError) as error:
            raise SiteError(f"{self.address!r} is not a site's address: {error}") from None
        except (OSError, HTTPException) as error:
            raise Unreachable(
                f"{self.address} cannot be reached: {getattr(error, 'reason', error)}"
            ) from None
        try:
            answer = loads(content)
        except ValueError:
            answer = None
        if status < 300 and isinstance(answer, dict):
            return answer
        failure = Unreachable if status >= 500 or status == 429 else SiteError
        raise failure(self._explain(status, location, answer), status)

    def _exchange(self, request: urllib.request.Request) -> tuple[int, str | None, bytes]:
        try:
            response = self._opener.open(request, timeout=TIMEOUT_SECONDS)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.headers["Location"], response.read()

    def _explain(self, status: int, location: str | None, answer: object) -> str:
        if isinstance(answer, dict) and "detail" in answer:
            return str(answer["detail"])
        if location:
            return f"{self.address} has moved to {location}. Use that address."
        return f"{self.address} answered {status}, and not as a Pushtable site would."


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would take the token along to wherever it was sent."""

    def redirect_request(self, *details: Any) -> None:
        return None


def _multipart(form: Form) -> tuple[str, bytes]:
    """The form's content type, and its body."""
    boundary = secrets.token_hex(16)
    body = b""
    for name, value in form.items():
        heading = f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"'
        if isinstance(value, str):
            content = value.encode()
        else:
            filename, content = value
            heading += '; filename="{}"'.format(re.sub(r'["\\\r\n]', "_", filename))
        body += f"{heading}\r\n\r\n".encode() + content + b"\r\n"
    return f"multipart/form-data; boundary={boundary}", body + f"--{boundary}--\r\n".encode()
