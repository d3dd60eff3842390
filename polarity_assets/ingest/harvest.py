"""Harvests news and prices into a home. The store is locked only to read the plan and to save replies."""

import calendar
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Literal

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.harvest_state import (
    HarvestReport,
    forget_all_but,
    forget_empty_windows,
    read_bookmarks,
    read_completed_days,
    save_replies,
)
from polarity_assets.ingest.harvest_stocks import as_stored, harvested_stocks, store_configured_stocks
from polarity_assets.settings.file import read_settings
from polarity_assets.sources.catalogue import Catalogue, Task
from polarity_assets.sources.feed_items import EARLIEST
from polarity_assets.sources.fetched import Days, utc_now
from polarity_assets.sources.fetching import Replies, fetch_all
from polarity_assets.sources.history import missing_windows
from polarity_assets.warehouse.connections import transaction, writing
from polarity_assets.warehouse.sql import run_model, single_value

FIRST_HARVEST_DAYS = 30
WARM_UP_DAYS = 200
"""Prices start this long before the news, since a move is measured against the volatility before it."""
TOO_MANY_DELISTED = 3
"""If a home has at least this many stocks and Yahoo has none of them, the fault is not the stocks'."""
_NONE_LISTED = "Yahoo has prices for none of the symbols. Run `polarity status --check-sources`"


def harvest(home: HomeFolder, since: date | None = None) -> HarvestReport:
    """Polls the feeds, then fetches the prices and whatever history is missing.

    With `since`, the windows that gave no news before are asked for again.
    """
    today = utc_now().date()
    if since and not EARLIEST <= since <= today:
        raise PolarityError(f"--since must be between {EARLIEST} and today, not {since}.")
    report = HarvestReport()
    with open_catalogue(home) as catalogue:
        with writing(home) as con, transaction(con):
            if since:
                forget_empty_windows(con)
            since = _remembered_start(con, since, default=today - timedelta(days=FIRST_HARVEST_DAYS))
            bookmarks, completed = read_bookmarks(con), read_completed_days(con)
        # Feeds go first: what they drop is gone, and their oldest item says how far back prices must go.
        feeds = catalogue.feeds(bookmarks)
        _run("Polling feeds", feeds, catalogue, home, report)
        with writing(home) as con, transaction(con):
            first_days = run_model(
                con, "harvest/first_days_of_prices", since=since, warm_up_days=WARM_UP_DAYS
            )
            prices = catalogue.prices(dict(first_days.fetchall()), bookmarks)
            wanted = [Days(since, today)]
            history = catalogue.history(bookmarks, lambda origin: missing_windows(wanted, completed[origin]))
            forget_all_but(con, (task.origin for task in feeds + prices + history))
        _run("Fetching prices and history", prices + history, catalogue, home, report)
    if len(report.unlisted) == len(prices) >= TOO_MANY_DELISTED:
        report.failures |= dict.fromkeys(report.unlisted, _NONE_LISTED)
    return report


def poll_feeds(home: HomeFolder) -> HarvestReport:
    report = HarvestReport()
    with open_catalogue(home) as catalogue:
        with writing(home) as con:
            bookmarks = read_bookmarks(con)
        _run("Polling feeds", catalogue.feeds(bookmarks), catalogue, home, report)
    return report


def harvest_partitions(
    home: HomeFolder, kind: Literal["news", "prices"], months: Sequence[str], tickers: Sequence[str]
) -> HarvestReport:
    """Fetches these months of these stocks afresh. Does nothing in a home that names no sources.

    Feeds and prices reach to today, so later months may gain rows too. Call it without the store's lock.
    """
    report = HarvestReport()
    today = utc_now().date()
    wanted = [days for month in months if (days := _days_of(month, today)).first <= today]
    if not wanted or not read_settings(home.settings_file).sources.has_sources:
        return report
    with open_catalogue(home) as catalogue:
        if kind == "prices":
            start = min(wanted).first - timedelta(days=WARM_UP_DAYS)
            tasks = catalogue.prices(dict.fromkeys(tickers, start), {})
        else:
            tasks = catalogue.history({}, lambda _: missing_windows(wanted, []))
            if max(wanted).last == today:
                with writing(home) as con:
                    tasks += catalogue.feeds(read_bookmarks(con))
        chosen = {"", *tickers}
        _run(
            f"Fetching {kind}",
            [task for task in tasks if task.origin.ticker in chosen],
            catalogue,
            home,
            report,
        )
    return report


@contextmanager
def open_catalogue(home: HomeFolder) -> Iterator[Catalogue]:
    settings = read_settings(home.settings_file)
    with writing(home) as con, transaction(con):
        store_configured_stocks(con, settings)
        sources = as_stored(con, settings.sources)
        stocks = harvested_stocks(con, sources)
    if not stocks:
        raise PolarityError(
            "This home has no stocks to harvest. Name a universe or stocks under [sources] in "
            "polarity.toml, or run `polarity import stocks FILE`."
        )
    with Catalogue(sources, stocks) as catalogue:
        yield catalogue


def _run(
    label: str, tasks: list[Task], catalogue: Catalogue, home: HomeFolder, report: HarvestReport
) -> None:
    def save(replies: Replies) -> None:
        with writing(home) as con, transaction(con):
            save_replies(con, replies, report)

    fetch_all(label, tasks, catalogue.hosts, save)


def _remembered_start(con: DuckDBPyConnection, since: date | None, default: date) -> date:
    remembered = single_value(con.execute("SELECT min(since) FROM harvest_start"))
    since = since or remembered or default
    if since != remembered:
        con.execute("DELETE FROM harvest_start")
        con.execute("INSERT INTO harvest_start VALUES (?)", [since])
    return since


def _days_of(month: str, today: date) -> Days:
    first = date.fromisoformat(f"{month}-01")
    return Days(first, min(today, first.replace(day=calendar.monthrange(first.year, first.month)[1])))
