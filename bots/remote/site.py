"""A site's API, as seen by a client with a token."""

import os
import re
from argparse import ArgumentParser
from typing import Any

import httpx

from bots.runner.log import printable

DEFAULT_ADDRESS = "http://127.0.0.1:8000"
TIMEOUT_SECONDS = 60


class SiteError(Exception):
    """The site refused, or could not be asked. `status` is the HTTP status, or None with no answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(printable(message.encode(errors="replace")))
        self.status = status


class Unreachable(SiteError):
    """The site is down or busy; asking again later may work."""


def add_site_arguments(parser: ArgumentParser) -> None:
    """Give a command `--site` and `--token`."""
    parser.add_argument(
        "--site",
        default=os.environ.get("PUSHTABLE_SITE", ""),
        help=f"the site's address (default: PUSHTABLE_SITE, or {DEFAULT_ADDRESS})",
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
            raise SiteError(
                "Give an API token with --token or PUSHTABLE_TOKEN. Your account page makes them."
            )
        if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
            raise SiteError(f"{address!r} is not a site's address. It starts with http:// or https://.")
        self.address = address.rstrip("/")
        self.headers = {"Authorization": f"Token {token}"}
        self._client = httpx.Client(headers=self.headers, timeout=TIMEOUT_SECONDS)

    def close(self) -> None:
        """Close its connections."""
        self._client.close()

    def request(self, method: str, route: str, **content: Any) -> dict[str, Any]:
        """The JSON answer of a route under /api/v1/. Raises SiteError."""
        try:
            response = self._client.request(method, f"{self.address}/api/v1/{route}", **content)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise SiteError(f"{self.address!r} is not a site's address: {error}") from None
        except httpx.HTTPError as error:
            raise Unreachable(f"{self.address} cannot be reached: {error}") from None
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if response.is_success and isinstance(answer, dict):
            return answer
        failure = Unreachable if response.is_server_error or response.status_code == 429 else SiteError
        raise failure(self._explain(response, answer), response.status_code)

    def _explain(self, response: httpx.Response, answer: object) -> str:
        if isinstance(answer, dict) and "detail" in answer:
            return str(answer["detail"])
        if response.is_redirect:
            return f"{self.address} has moved to {response.headers['Location']}. Use that address."
        return f"{self.address} answered {response.status_code}, and not as a Pushtable site would."
