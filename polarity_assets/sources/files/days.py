"""Reads one calendar day in its usual spellings."""

import re
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

ORDERS = {"day first": "%d/%m/%Y", "month first": "%m/%d/%Y", "year first": "%Y/%m/%d"}
WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_AROUND_A_DAY = re.compile(rf"(?i)\b(?:{WEEKDAY}|first|last|published|updated|posted|on)\b|[:|·•—()]")
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))
_NUMBERS = re.compile(r"(\d{1,4})([-/. ]) ?\d\d?\2 ?(\d{1,4})")


def bare_day(text: str) -> str:
    """Without a weekday, or the words and marks that pages put around a date."""
    return _AROUND_A_DAY.sub(" ", text[:100]).strip(" ,.-/")


def open_formats(day: str) -> dict[str, str]:
    """For a day such as 01/02/03, the format of each order that it could be in. Empty for other days."""
    found = _NUMBERS.fullmatch(day)
    if not found or len(found[1]) == 4:
        return {}
    mark, year = found[2], "%Y" if len(found[3]) == 4 else "%y"
    orders = list(ORDERS)[: 3 if mark == "-" and year == "%y" else 2]
    return {order: ORDERS[order].replace("/", mark).replace("%Y", year) for order in orders}


def readings(day: str) -> dict[str, date]:
    """The date for each order that makes one."""
    formats = open_formats(day).items()
    return {
        order: found.date() for order, form in formats if (found := by_format(day.replace(". ", "."), form))
    }


def plain_day(day: str) -> date | None:
    """A day that starts with its year or names its month. None if it lacks a part."""
    if re.fullmatch(r"\d{4}([-/.]\d\d?[-/.]\d\d?|\d{4})", day):
        found = by_format(re.sub("[/.]", "-", day), "%Y%m%d" if day.isdigit() else "%Y-%m-%d")
        return found and found.date()
    with suppress(ValueError, ArithmeticError):
        # dateutil fills in what is missing, which two different defaults bring to light.
        one, other = (parser.parse(day, default=each) for each in _DEFAULTS)
        if one.date() == other.date() and one.time() == one.min.time() and re.search("[A-Za-z]{3}", day):
            return one.date()
    return None


def by_format(text: str, form: str) -> datetime | None:
    with suppress(ValueError, re.error):
        return datetime.strptime(text, form)
    return None


def strptime_format(stated: str) -> str:
    """DD/MM/YYYY is accepted for %d/%m/%Y."""
    codes = {"yyyy": "%Y", "yy": "%y", "mmm": "%b", "mm": "%m", "dd": "%d"}
    return stated if "%" in stated else re.sub("|".join(codes), lambda code: codes[code[0]], stated.lower())
