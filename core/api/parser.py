"""JSON bodies, refused early if they could not be stored or walked safely."""

import io
import math
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import JSONParser

from core.refusals import TooLarge
from core.text import is_storable

MAX_BODY_BYTES = 1024 * 1024
MAX_DEPTH = 20
# The longest list that any route takes has 1,024 items.
MAX_VALUES = 10_000


class StrictJSONParser(JSONParser):
    """The API's parser of request bodies."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        """Read no more than is needed to know that a body is too large."""
        return parse_object(stream.read(MAX_BODY_BYTES + 1))


def parse_object(body: bytes) -> dict[str, Any]:
    """The JSON object in a request's body or a socket's message."""
    if len(body) > MAX_BODY_BYTES:
        raise TooLarge(_("A JSON body may hold at most 1 MB."))
    try:
        # JSON is always UTF-8, so the charset that the client names is left out.
        data = JSONParser().parse(io.BytesIO(body), None, {"encoding": "utf-8-sig"})
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(data, dict):
        raise ParseError(_("The body must be a JSON object."))
    _check(data)
    return data


def _too_deep() -> ParseError:
    return ParseError(_("JSON may be nested at most %(depth)d levels deep.") % {"depth": MAX_DEPTH})


def _check(data: dict[str, Any]) -> None:
    """Walk the body a level at a time, so that a list is counted before its items are looked at."""
    count = len(data)
    if count > MAX_VALUES:
        raise ParseError(_too_many())
    for name, member in data.items():
        level = [name, member]
        depth = 1
        while level:
            nested = [value for value in level if isinstance(value, dict | list)]
            count += sum(map(len, nested))
            if count > MAX_VALUES:
                raise ValidationError({name if is_storable(name) else "": [_too_many()]})
            if nested and depth == MAX_DEPTH:
                raise _too_deep()
            for value in level:
                _check_plain(value)
            level = [item for value in nested for item in _contents(value)]
            depth += 1


def _too_many() -> str:
    return _("A JSON body may hold at most %(most)d values.") % {"most": MAX_VALUES}


def _contents(value: dict[str, Any] | list[Any]) -> list[Any]:
    return [*value, *value.values()] if isinstance(value, dict) else value


def _check_plain(value: Any) -> None:
    if isinstance(value, str) and not is_storable(value):
        raise ParseError(_("Text may not hold a NUL or half of a surrogate pair."))
    if isinstance(value, float) and not math.isfinite(value):
        raise ParseError(_("A number is too large."))
