"""Dates in Spanish."""

FULL_DATE_FORMAT = r"j \d\e F \d\e Y"
WEEKDAY_DATE_FORMAT = r"l, j \d\e F \d\e Y"
WEEKDAY_MONTH_DAY_FORMAT = r"l, j \d\e F"
