"""JSON bodies, refused early if they could not be stored or walked safely."""

import io
import math
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from core.refusals import TooLarge
from core.text import is_storable

MAX_BODY_BYTES = 1024 * 1024
MAX_DEPTH = 20


class StrictJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return parse_object(stream.read(MAX_BODY_BYTES + 1))


def parse_object(body: bytes) -> dict[str, Any]:
    if len(body) > MAX_BODY_BYTES:
        raise TooLarge(_("A JSON body may hold at most 1 MB."))
    try:
        # JSON is always UTF-8, so the charset that the client names is left out.
        data = JSONParser().parse(io.BytesIO(body), None, {"encoding": "utf-8-sig"})
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(data, dict):
        raise ParseError(_("The body must be a JSON object."))
    _check(data, MAX_DEPTH)
    return data


def _too_deep() -> ParseError:
    return ParseError(_("JSON may be nested at most %(depth)d levels deep.") % {"depth": MAX_DEPTH})


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str) and not is_storable(value):
        raise ParseError(_("Text may not hold a NUL or half of a surrogate pair."))
    if isinstance(value, float) and not math.isfinite(value):
        raise ParseError(_("A number is too large."))
    if isinstance(value, dict | list):
        if depth == 0:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth - 1)
