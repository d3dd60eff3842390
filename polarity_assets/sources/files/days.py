"""Reads one calendar day in its usual spellings."""

import re
from contextlib import suppress
from datetime import date, datetime

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "day first", "month first", "year first"

_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b")
_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th)?|([a-z]+)")
_SHAPE = re.compile(r"[a-z\d ,./-]+")
_MONTHS = "january february march april may june july august september october november december"


def readings(text: str) -> dict[str | None, date]:
    """The day for each order of its numbers that makes one. The only key is None if the order is plain."""
    text = _WEEKDAY.sub("", text.lower())
    parts = _PARTS.findall(text) if _SHAPE.fullmatch(text) else []
    numbers = [number for number, _ in parts if number]
    months = [_month_number(word) for _, word in parts if word]
    orders: dict[str | None, tuple[str, str, str]] = {}
    if len(numbers) == 1 and not months and len(text) == 8:
        orders = {None: (text[:4], text[4:6], text[6:])}
    elif len(numbers) == 2 and len(months) == 1:
        year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
        orders = {None: (year, months[0], day)}
    elif len(numbers) == 3 and not months:
        first, second, third = numbers
        orders = {DAY_FIRST: (third, second, first), MONTH_FIRST: (third, first, second)}
        if len(first) == 4:
            orders = {None: (first, second, third)}
        elif "-" in text and len(third) == 2:
            orders[YEAR_FIRST] = (first, second, third)
    return {order: found for order, fields in orders.items() if (found := _day(*fields))}


def example_format(text: str, order: str) -> str:
    """The --date-format that reads a day written like `text` in that order."""
    first, separator, _, _, last = re.split(r"(\D+)", text.strip())[-5:]
    year = "%Y" if 4 in (len(first), len(last)) else "%y"
    fields = {DAY_FIRST: ["%d", "%m", year], MONTH_FIRST: ["%m", "%d", year], YEAR_FIRST: [year, "%m", "%d"]}
    return separator.join(fields[order])


def strptime_format(stated: str) -> str:
    """DD/MM/YYYY is accepted for %d/%m/%Y."""
    codes = {"yyyy": "%Y", "yy": "%y", "mmm": "%b", "mm": "%m", "dd": "%d"}
    return stated if "%" in stated else re.sub("|".join(codes), lambda code: codes[code[0]], stated.lower())


def _month_number(word: str) -> str:
    numbers = [at for at, month in enumerate(_MONTHS.split(), 1) if len(word) >= 3 and month.startswith(word)]
    return str(numbers[0]) if numbers else ""


def _day(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        full_year = datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
        if full_year >= 1900:
            return date(full_year, int(month), int(day))
    return None
