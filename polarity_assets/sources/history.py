"""Divides a backfill into windows of days, and says when one that stayed unfinished is asked for again."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby

from polarity_assets.sources.fetched import Bookmark, Days, utc_now

DAY = timedelta(days=1)
SETTLES_AFTER = timedelta(days=2)
"""A day ends late in the west, and search indexes lag. Newer days are fetched, and fetched again later."""
PROMPT_TRIES = 3


class Retries:
    """A month with an unfinished window is asked for by three harvests in a row, then after 1, 2, 4... days.

    So an empty reply is never final, and a stock that really had no news costs few requests.
    """

    def __init__(self, bookmark: Bookmark) -> None:
        self._before: Bookmark = bookmark.get("unfinished", {})
        self._now = dict(self._before)
        self._today = utc_now().date()

    @property
    def bookmark(self) -> Bookmark:
        return {"unfinished": dict(self._now)}

    def is_due(self, days: Days) -> bool:
        tries, last_try = self._before.get(f"{days.first:%Y-%m}", (0, ""))
        if tries < PROMPT_TRIES or settled(days) != days:
            return True
        return (self._today - date.fromisoformat(last_try)).days >= 2 ** (tries - PROMPT_TRIES)

    def count(self, days: Days) -> None:
        if settled(days) == days:
            month = f"{days.first:%Y-%m}"
            self._now[month] = (self._before.get(month, (0, ""))[0] + 1, str(self._today))


def missing_windows(wanted: Iterable[Days], completed: Iterable[Days]) -> list[Days]:
    """The wanted days that are not complete, as unbroken runs within one month each, newest first."""
    done = {day for days in completed for day in _ordinals(days)}
    missing = map(date.fromordinal, sorted({day for days in wanted for day in _ordinals(days)} - done))
    runs = groupby(enumerate(missing), lambda pair: (pair[1].toordinal() - pair[0], pair[1].month))
    windows = [[day for _, day in run] for _, run in runs]
    return [Days(window[0], window[-1]) for window in reversed(windows)]


def halves(days: Days) -> tuple[Days, Days]:
    middle = days.first + (days.last - days.first) // 2
    return Days(middle + DAY, days.last), Days(days.first, middle)


def settled(days: Days) -> Days | None:
    last = min(days.last, utc_now().date() - SETTLES_AFTER)
    return Days(days.first, last) if days.first <= last else None


def _ordinals(days: Days) -> range:
    return range(days.first.toordinal(), days.last.toordinal() + 1)
