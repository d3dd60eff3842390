"""Months and days as programs and people write them."""

import calendar
import re
from datetime import date

from polarity_assets.errors import PolarityError


def checked_month(month: str | None) -> str | None:
    if month is None or (isinstance(month, str) and re.fullmatch(r"[12]\d{3}-(0[1-9]|1[0-2])", month)):
        return month
    raise PolarityError(f"{month!r} is not a month. Write it as YYYY-MM, such as 2018-04.")


def first_day(period: str | date | None) -> date | None:
    """Of a year, a month or a day."""
    return None if period is None else _days(period)[0]


def last_day(period: str | date | None) -> date | None:
    return None if period is None else _days(period)[1]


def _days(period: str | date) -> tuple[date, date]:
    text = f"{period:%Y-%m-%d}" if isinstance(period, date) else str(period).strip()
    try:
        if re.fullmatch(r"\d{4}", text):
            return date(int(text), 1, 1), date(int(text), 12, 31)
        if re.fullmatch(r"\d{4}-\d\d", text):
            first = date.fromisoformat(f"{text}-01")
            return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
        return date.fromisoformat(text), date.fromisoformat(text)
    except ValueError:
        raise PolarityError(f"{period!r} is not a date. Write it as 2018, 2018-04 or 2018-04-30.") from None
