"""Reads a file of records: one JSON document, or one a line, of any length."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from engine import Malformed
from engine.words import gettext as _

RECORD_CHARACTERS = 8_000_000
WRITING = re.compile(r"\S")


def read_records(file: io.BufferedReader) -> Iterator[object]:
    """Yields each record, or a Malformed in the place of one that cannot be read."""
    # Windows PowerShell writes UTF-16 when output is sent to a file.
    wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    lines = _lines(io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", errors="replace"))
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if size > RECORD_CHARACTERS:
            break
    written = [line for line in head if line.strip()]
    if size <= RECORD_CHARACTERS and not isinstance(whole := _parse("".join(head)), Malformed):
        yield from whole if isinstance(whole, list) and whole and isinstance(whole[0], dict) else [whole]
    elif any(map(_is_fragment, written)) and not any(map(_is_record, written)):
        yield from _laid_out("".join(head))
    else:
        yield from (_parse(line) for line in chain(written, lines) if line.strip())


def _laid_out(text: str) -> Iterator[object]:
    """Documents of many lines each, as jq prints them. After a fault there is no telling where the next begins."""
    if len(text) > RECORD_CHARACTERS:
        yield Malformed(
            _("A file of over %(most)s characters must have one record a line.")
            % {"most": f"{RECORD_CHARACTERS:,}"}
        )
        return
    end = 0
    while start := WRITING.search(text, end):
        try:
            record, end = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            yield _unreadable(error)
            return
        yield record


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(RECORD_CHARACTERS + 1):
        yield line
        while len(line) > RECORD_CHARACTERS and not line.endswith("\n"):
            line = text.readline(RECORD_CHARACTERS + 1)


def _parse(text: str) -> object:
    if len(text) > RECORD_CHARACTERS:
        return Malformed(
            _("A record may have at most %(most)s characters.") % {"most": f"{RECORD_CHARACTERS:,}"}
        )
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return _unreadable(error)


def _unreadable(error: Exception) -> Malformed:
    if isinstance(error, RecursionError):
        return Malformed(_("It is nested too deeply to be a record."))
    return Malformed(_("It is not JSON: %(error)s.") % {"error": error})


def _is_fragment(line: str) -> bool:
    return line[0] in " \t" or line.strip() in ("{", "[")


def _is_record(line: str) -> bool:
    return '"format"' in line and isinstance(_parse(line), dict)
