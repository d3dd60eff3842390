"""Reads calendar days in their usual spellings. What could be read in two ways is asked about."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import cache

from dateutil import parser

WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_ORDERS = {"%d": "day first", "%m": "month first", "%y": "year first"}
_PAGE_WORDS = r"first|last|published|updated|posted|on|the|\d+ min read"
_AROUND_A_DAY = re.compile(rf"(?i)\b(?:{WEEKDAY}|{_PAGE_WORDS})\b|[:|·•—()]")
_NUMBERS = re.compile(r"(\d{1,4})([-/. ]) ?\d\d?\2 ?(\d{1,4})")
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


class Days:
    def __init__(self, stated: str, spellings: Callable[[], Iterable[str]]) -> None:
        """`stated` is --date-format, which may be DD/MM/YYYY. `spellings` gives all the days of a file."""
        codes = {"yyyy": "%Y", "yy": "%y", "mmm": "%b", "mm": "%m", "dd": "%d"}
        self.format = (
            stated if "%" in stated else re.sub("|".join(codes), lambda c: codes[c[0]], stated.lower())
        )
        self.spellings, self.read, self.orders = spellings, cache(self._read), cache(self._orders)

    def _read(self, spelling: str) -> date | str | None:
        """The date, or the question to ask about it, or None if it is no date."""
        stated = re.split(r"[T ,]*%[HI]", self.format)[0]
        if found := stated and (by_format(spelling, stated) or by_format(_bare(spelling), stated)):
            return found.date()
        readings = _readings(spelling)
        if not (form := min(readings, default="")).startswith(tuple(_ORDERS)):
            return None if stated.startswith("%Y-%d") else readings.get(form)
        if self.format:
            return None
        orders = self.orders(form[2])
        possible = {form: day for form, day in readings.items() if form[:2] in orders}
        if not possible:
            named = " or ".join(_ORDERS[order] for order in sorted(orders))
            return f"does not fit the dates above it, which are {named}. Correct it."
        if len(set(possible.values())) == 1:
            return min(possible.values())
        choices = ", or ".join(
            f'--date-format "{form}" for {d.day} {d:%B %Y}' for form, d in possible.items()
        )
        return f"is ambiguous: nothing in the file tells the day from the month. Give {choices}."

    def _orders(self, mark: str) -> set[str]:
        """The orders of day, month and year that the file's dates with this separator leave possible."""
        orders = set(_ORDERS)
        for spelling in self.spellings():
            orders = orders & {form[:2] for form in _readings(spelling) if mark in form} or orders
            if len(orders) == 1:
                break
        return orders


def by_format(text: str, form: str) -> datetime | None:
    with suppress(ValueError, re.error):
        return datetime.strptime(text, form)
    return None


def _bare(spelling: str) -> str:
    """Without a weekday, or the words and marks that pages put around a date."""
    return _AROUND_A_DAY.sub(" ", spelling[:100]).strip(" ,.-/")


def _readings(spelling: str) -> dict[str, date]:
    """Each date that it could be, under the format that gives it."""
    day, formats = _bare(spelling), []
    if numbers := _NUMBERS.fullmatch(day):
        first, mark, last = numbers.groups()
        year = "%Y" if len(last) == 4 else "%y"
        orders = ["%Y %m %d"] if len(first) == 4 else [f"%d %m {year}", f"%m %d {year}"]
        orders += ["%y %m %d"] if mark == "-" and len(first) < 4 and year == "%y" else []
        formats = [order.replace(" ", mark) for order in orders]
    elif re.fullmatch(r"\d{8}", day):
        formats = ["%Y%m%d"]
    elif re.search("[A-Za-z]{3}", day):
        with suppress(ValueError, ArithmeticError):
            # dateutil fills in what is missing, which two different defaults bring to light.
            one, other = (parser.parse(day, default=each, ignoretz=True) for each in _DEFAULTS)
            return {"": one.date()} if one.date() == other.date() and one.time() == one.min.time() else {}
    return {form: found.date() for form in formats if (found := by_format(day.replace(". ", "."), form))}
