"""Dates in Uyghur. Django has no DATETIME_FORMAT for it, and would use the American one."""

YEAR = "Y-يىلى"
COMMA = "،"

MONTH_DAY_FORMAT = "j-F"
DATE_FORMAT = f"{YEAR} j-F"
DATETIME_FORMAT = f"{DATE_FORMAT}{COMMA} G:i"
FULL_DATE_FORMAT = DATE_FORMAT
WEEKDAY_DATE_FORMAT = f"{DATE_FORMAT}{COMMA} l"
WEEKDAY_MONTH_DAY_FORMAT = f"j-F{COMMA} l"
