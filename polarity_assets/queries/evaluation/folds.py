"""Which periods are held out, and their news."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate, count
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from polarity_assets.methods.method import AsOf
from polarity_assets.steps.context import Build
from polarity_assets.warehouse.sql import run_model, single_value

if TYPE_CHECKING:
    import pyarrow as pa

FEWEST_TO_LEARN_FROM = 200
_SHARE_BEFORE_FIRST_FOLD = 0.4
_MOST_FOLDS = 3
_MOST_ITEMS_A_FOLD = 50_000
# From this size on the newest month waits until it is over, so that a daily build finds nothing to test.
_LARGE_CORPUS = 20_000


@dataclass(frozen=True)
class Fold:
    month: str
    """Of the dictionary that is tested."""
    cutoff: date
    """The last day that this dictionary knows."""
    last_month: str
    """Of the news that it is tested on."""

    @property
    def first_day(self) -> date:
        return self.cutoff + timedelta(days=1)

    @property
    def period(self) -> str:
        return " to ".join(sorted({f"{self.first_day:%Y-%m}", self.last_month}))


def plan_folds(build: Build) -> list[Fold]:
    """All news after the build's --until if there is any, or else a walk through the later months."""
    items = dict(run_model(build.con, "evaluation/priced_news_by_month").fetchall())
    until = build.request.until
    if until and items and until < _last_day(build.con, max(items)):
        fold = Fold(single_value(build.con.execute("SELECT month FROM last_build")), until, max(items))
        if build.con.execute("FROM news WHERE published_on > ? LIMIT 1", [until]).fetchall():
            return [fold]
    return [Fold(month, _last_day(build.con, month), last) for month, last in walk_forward(items)]


def walk_forward(items: dict[str, int]) -> list[tuple[str, str]]:
    """Each fold's month and last month, given the number of items in each month, oldest first."""
    months = list(items)
    known = dict(zip(months, accumulate(items.values()), strict=True))
    if len(months) > 2 and known[months[-3]] >= _LARGE_CORPUS:
        months.pop()
    if len(months) < 2:
        return []
    enough = max(min(known[months[-1]] * _SHARE_BEFORE_FIRST_FOLD, known[months[-2]]), FEWEST_TO_LEARN_FROM)
    candidates = [month for month in months[:-1] if known[month] >= enough]
    # Folds follow the calendar, so that a new month leaves the finished ones as they were.
    for length in (length for length in count(1) if 12 % length == 0 or length % 12 == 0):
        starts = [month for month in candidates if _number(month) % length == 0]
        if len(starts) <= _MOST_FOLDS:
            break
    starts = starts or candidates[:1]
    return list(zip(starts, [*starts[1:], months[-1]], strict=False))


def held_out_news(con: DuckDBPyConnection, fold: Fold) -> pa.Table:
    con.execute(
        """CREATE OR REPLACE TEMP TABLE scope AS
        SELECT month, ticker FROM partitions WHERE asset = 'news' AND month BETWEEN ? AND ?""",
        [f"{fold.first_day:%Y-%m}", fold.last_month],
    )
    window = {"opens_before_news": True, "further_sessions": 0, "thresholds": []}
    period = {"cutoff": fold.cutoff, "last_day": _last_day(con, fold.last_month)}
    news = run_model(con, "evaluation/held_out_news", most_items=_MOST_ITEMS_A_FOLD, **window, **period)
    return news.to_arrow_table()


def _last_day(con: DuckDBPyConnection, month: str) -> date:
    return AsOf(con, month).cutoff


def _number(month: str) -> int:
    return int(month[:4]) * 12 + int(month[5:])
