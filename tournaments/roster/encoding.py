"""Turns a file's bytes into text."""

import codecs
import re
from itertools import islice

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.roster import code_pages
from tournaments.roster.rows import Grid, Unreadable, quoted

# Those that a person may choose, by names that Python knows.
ENCODINGS = {
    "utf-8": gettext_lazy("Unicode (UTF-8)"),
    "utf-16": gettext_lazy("Unicode (UTF-16)"),
    "utf-16-le": gettext_lazy("Unicode (UTF-16 LE)"),
    "utf-16-be": gettext_lazy("Unicode (UTF-16 BE)"),
    "utf-32": gettext_lazy("Unicode (UTF-32)"),
    "windows-1252": gettext_lazy("Western European (Windows-1252)"),
    "mac-roman": gettext_lazy("Western European (Mac Roman)"),
    "cp850": gettext_lazy("Western European (DOS 850)"),
    "iso-8859-15": gettext_lazy("Western European (ISO 8859-15)"),
    "windows-1250": gettext_lazy("Central European (Windows-1250)"),
    "iso-8859-2": gettext_lazy("Central European (ISO 8859-2)"),
    "mac-latin2": gettext_lazy("Central European (Mac)"),
    "cp852": gettext_lazy("Central European (DOS 852)"),
    "windows-1254": gettext_lazy("Turkish (Windows-1254)"),
    "windows-1257": gettext_lazy("Baltic (Windows-1257)"),
    "windows-1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "koi8-r": gettext_lazy("Cyrillic (KOI8-R)"),
    "cp866": gettext_lazy("Cyrillic (DOS 866)"),
    "windows-1253": gettext_lazy("Greek (Windows-1253)"),
    "windows-1255": gettext_lazy("Hebrew (Windows-1255)"),
    "windows-1256": gettext_lazy("Arabic (Windows-1256)"),
    "cp874": gettext_lazy("Thai (Windows-874)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "gb18030": gettext_lazy("Simplified Chinese (GB 18030)"),
    "big5": gettext_lazy("Traditional Chinese (Big5)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
}
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
ALIASES = {
    "iso8859-1": "cp1252",
    "utf-8-sig": "utf-8",
    "ascii": "utf-8",
    "shift_jis": "cp932",
    "gbk": "gb18030",
}
GUESS_FROM_BYTES = 20_000
BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# What an accented letter becomes when UTF-8 is opened as Windows-1252 and saved again.
GARBLED = re.compile(r"[ÃÅ][\xa1-\xbf‚„…†‡‰‘’“”–—™œŸ]|â€")


def encoding_called(name: str) -> str | None:
    """The key of `ENCODINGS` for any usual name of an encoding, such as “cp1250” or “latin1”."""
    try:
        wanted = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    wanted = ALIASES.get(wanted, wanted)
    return next((key for key in ENCODINGS if codecs.lookup(key).name == wanted), None)


def decode(grid: Grid, data: bytes, chosen: str | None) -> str:
    """The file's text, by the chosen encoding or else the likeliest. Refuses where none is clearly that."""
    grid.encoding = chosen or _unicode_encoding(data) or _old_encoding(data, grid.notes)
    try:
        text = data.decode(grid.encoding)
    except UnicodeError as error:
        if chosen:
            message = _("The file is not in %(encoding)s: byte %(place)d does not fit. Choose another.")
        else:
            message = _("The file is damaged at byte %(place)d. Save it again as “CSV UTF-8”.")
        details = {"encoding": grid.encoding, "place": getattr(error, "start", 0) + 1}
        raise Unreadable(message % details, "encoding") from None
    _refuse_binary(text, "encoding" if chosen else None)
    if GARBLED.search(text):
        grid.notes.append(_("Some accented letters look garbled, such as “Ã©” for “é”. Check the names."))
    return text


def _refuse_binary(text: str, choice: str | None = None) -> None:
    found = list(islice(BINARY.finditer(text), 3))
    if len(found) > 2:
        message = _("This is neither text nor a workbook. Save the list as CSV, XLSX, XLS or ODS.")
        raise Unreadable(message, choice)
    if found:
        row = len(text[: found[0].end()].splitlines())
        raise Unreadable(_("Row %(row)d holds a control character. Retype that row.") % {"row": row}, choice)


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even = data[0::2].count(0)
    odd = data[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > len(data) // 20 + 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8" if _is_utf8(data) else None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _old_encoding(data: bytes, notes: list[str]) -> str:
    _refuse_binary(data.decode("latin-1"))
    _refuse_mixed(data)
    likeliest = code_pages.likeliest(data)
    if len(likeliest) == 1:
        note = _("The file is not Unicode, so it was read as %(encoding)s. Check the accented letters.")
        notes.append(note % {"encoding": ENCODINGS[likeliest[0]]})
        return likeliest[0]
    if not likeliest:
        guess = from_bytes(data[:GUESS_FROM_BYTES], cp_isolation=list(ENCODINGS)).best()
        known = encoding_called(guess.encoding) if guess else None
        likeliest = [known] if known else []
    line = next(line for line in data.splitlines() if not line.isascii())
    readings = [f"{one}: “{quoted(line.decode(one, 'replace'))}”" for one in likeliest[:3]]
    message = _(
        "The file is in an old encoding (perhaps %(encoding)s) and does not say which, so names "
        "could be misread. Choose its encoding, or save it as “CSV UTF-8”."
    )
    raise Unreadable(message % {"encoding": "; ".join(readings) or _("a local one")}, "encoding")


def _refuse_mixed(data: bytes) -> None:
    """Rows added by an old editor to a UTF-8 file: either reading would spoil some names."""
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if not line.isascii()]
    foreign = [number for number, line in lines if not _is_utf8(line)]
    if foreign and len(foreign) < len(lines):
        message = _("The file mixes encodings: row %(row)d is not UTF-8, but others are. Retype that row.")
        raise Unreadable(message % {"row": foreign[0]}, "encoding")
