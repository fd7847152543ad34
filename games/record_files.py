"""Reads a file of records: one JSON document, or one a line, of any length."""

import codecs
import io
import json
from collections.abc import Iterator
from itertools import chain
from typing import IO

from engine import Malformed

RECORD_CHARACTERS = 8_000_000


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
    else:
        whole = _parse("".join(head))
        if not isinstance(whole, Malformed):
            yield from whole if isinstance(whole, list) and whole and isinstance(whole[0], dict) else [whole]
            return
        # One document laid out over many lines, unless some line is a record by itself.
        if head and head[0].strip() in ("{", "[") and not any(map(_is_record, head)):
            yield whole
            return
    yield from map(_parse, chain(head, lines))


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(RECORD_CHARACTERS + 1):
        if line.strip():
            yield line
        while len(line) > RECORD_CHARACTERS and not line.endswith("\n"):
            line = text.readline(RECORD_CHARACTERS + 1)


def _parse(text: str) -> object:
    if len(text) > RECORD_CHARACTERS:
        return Malformed(f"A record may have at most {RECORD_CHARACTERS:,} characters.")
    try:
        return json.loads(text)
    except RecursionError:
        return Malformed("It is nested too deeply to be a record.")
    except ValueError as error:
        return Malformed(f"It is not JSON: {error}.")


def _is_record(line: str) -> bool:
    return '"format"' in line and isinstance(_parse(line), dict)
