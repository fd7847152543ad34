"""Dates, totals and names, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache

from django.utils import translation
from django.utils.dates import MONTHS

from core.text import searchable, visible

# The orders in which a date's day, month and year may stand.
ORDERS = ("dmy", "mdy", "ymd")
LANGUAGES = ("en", "es", "fr", "de", "ug")
# Of months, in German and Uyghur, beside Django's.
OTHER_SPELLINGS = {"mrz": 3, "ئاپرېل": 4, "سېنتەبىر": 9, "دېكابىر": 12}
LONGEST_VALUE = 60
# Spreadsheets count days from this one, and show the count where a cell has lost its format.
DAY_ZERO = date(1899, 12, 30)
DAY_COUNTS = range(36526, 73051)

_TIME = re.compile(r"(?<=[\sT])\d{1,2}[:h]\d\d.*|\b\d{1,2}\s?[ap]\.?m\b.*", re.IGNORECASE)
_PARTS = re.compile(r"\d+|[^\W\d]+")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,. '’]\d{3})+")
_DECIMAL = re.compile(r"\d{1,7}(?:[.,]\d+)?(?:[eE][+-]?\d\d?)?")
_PARTNERS = re.compile(r"[&+/]|\s(?:and|y|et|und|ۋە)\s")


@cache
def _month_names() -> dict[str, int]:
    """Each month's name, and every start of it from three letters up that no other month shares."""
    found = {searchable(word): {month} for word, month in OTHER_SPELLINGS.items()}
    for language in LANGUAGES:
        with translation.override(language):
            for month, name in MONTHS.items():
                word = searchable(str(name))
                for length in range(3, len(word) + 1):
                    found.setdefault(word[:length], set()).add(month)
    return {word: min(months) for word, months in found.items() if len(months) == 1}


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", visible(text)).lstrip("'")


def _date(year: str, month: int | str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(day) > 2 or len(str(month)) > 2:
        return None
    try:
        return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except ValueError:
        return None


def read_date(text: str, order: str) -> date | None:
    """The day in a cell, or None. `order` matters only where it is all figures, and does not begin with the year."""
    if len(text) > LONGEST_VALUE:
        return None
    parts = _PARTS.findall(searchable(_TIME.sub("", _plain(text))))
    numbers = [part for part in parts if part.isdecimal()]
    months = [_month_names()[part] for part in parts if part in _month_names()]
    if len(numbers) == 2 and months:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        # The last, because “mar.” is also a Tuesday.
        return _date(year, months[-1], day)
    if len(parts) == len(numbers) == 1:
        return _read_figure(numbers[0])
    if len(numbers) != 3:
        return None
    named = dict(zip("ymd" if len(numbers[0]) == 4 else order, numbers, strict=True))
    return _date(named["y"], named["m"], named["d"])


def _read_figure(figure: str) -> date | None:
    if len(figure) == 8:
        return _date(figure[:4], figure[4:6], figure[6:])
    return DAY_ZERO + timedelta(days=int(figure)) if int(figure) in DAY_COUNTS else None


def is_date(text: str) -> bool:
    """Whether it reads as a day in any order."""
    return any(read_date(text, order) for order in ORDERS)


def fitting_orders(texts: Iterable[str]) -> list[str]:
    """The different ways in which all of a sheet's dates can be read. With more than one, someone must say."""
    dates = [text for text in set(texts) if is_date(text)]
    readings: dict[tuple[date | None, ...], str] = {}
    for order in ORDERS:
        reading = tuple(read_date(text, order) for text in dates)
        if all(reading):
            readings.setdefault(reading, order)
    return list(readings.values()) or list(ORDERS)


def read_total(text: str, is_whole: bool) -> float | None:
    """The number in a cell, or None. 1,234 is read only where it must be whole, and so cannot be a fraction."""
    if len(text) > LONGEST_VALUE:
        return None
    text = _plain(text.replace(" ½", "½").replace("½", ".5"))
    if _GROUPED.fullmatch(text):
        return float(re.sub(r"\D", "", text)) if is_whole else None
    text = f"0{text}" if text.startswith(".") else text
    if not _DECIMAL.fullmatch(text):
        return None
    total = float(text.replace(",", "."))
    return total if total.is_integer() or not is_whole else None


def is_total(text: str) -> bool:
    """Whether it reads as a number of either kind."""
    return read_total(text, True) is not None or read_total(text, False) is not None


def names_in(text: str) -> list[str]:
    """The one name in a cell, or the two of a pair."""
    return [name for name in map(visible, _PARTNERS.split(visible(text))) if name]
