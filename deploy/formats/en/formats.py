"""Dates in English."""

FULL_DATE_FORMAT = "j F Y"
WEEKDAY_DATE_FORMAT = "l j F Y"
WEEKDAY_MONTH_DAY_FORMAT = "l j F"
