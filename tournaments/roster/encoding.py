"""Turns a file's bytes into text."""

import codecs
import re

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from tournaments.roster.rows import Unreadable

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
GUESS_FROM_BYTES = 20_000
OTHER_CODE_PAGES = ["cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5"]
# Western names never have four accented letters in a row, nor a sign in the middle of a word.
NOT_WESTERN = re.compile(r"[\xa1-\xff]{4}|[A-Za-z][£¥³¹¼¾¿¯±‡ˆ‰‹›˜™ƒ„†][a-z]")
BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes, notes: list[str]) -> str:
    """The file's text. Refuses an encoding that could be misread."""
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise Unreadable(
                _("The file is damaged at byte %(place)d. Save it again as “CSV UTF-8”.")
                % {"place": error.start + 1}
            ) from None
        _refuse_binary(data.decode("latin-1"))
        text = _decode_code_page(data, notes)
    _refuse_binary(text)
    return text


def _refuse_binary(text: str) -> None:
    if BINARY.search(text):
        raise Unreadable(_("This is neither text nor an XLSX workbook. Save the list as CSV or XLSX."))


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even = data[0::2].count(0)
    odd = data[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > len(data) // 20 + 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_code_page(data: bytes, notes: list[str]) -> str:
    _refuse_mixed(data)
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        text = ""
    if not text or NOT_WESTERN.search(text):
        guess = from_bytes(data[:GUESS_FROM_BYTES], cp_isolation=OTHER_CODE_PAGES).best()
        raise Unreadable(
            _(
                "The file is in an old encoding (perhaps %(encoding)s) and does not say which, so names "
                "could be misread. Save it as “CSV UTF-8” or XLSX, or paste the rows."
            )
            % {"encoding": guess.encoding if guess else _("a local one")}
        )
    notes.append(
        _("The file is not Unicode, so it was read as %(encoding)s. Check the accented letters.")
        % {"encoding": "Windows-1252"}
    )
    return text


def _refuse_mixed(data: bytes) -> None:
    """Rows added by an old editor to a UTF-8 file: either reading would spoil some names."""
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if not line.isascii()]
    foreign = [number for number, line in lines if "\ufffd" in line.decode("utf-8", "replace")]
    if foreign and len(foreign) < len(lines):
        raise Unreadable(
            _("The file mixes encodings: row %(row)d is not UTF-8, but others are. Retype that row.")
            % {"row": foreign[0]}
        )
