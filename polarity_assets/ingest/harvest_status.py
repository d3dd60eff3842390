"""How the sources are doing, for `polarity status`."""

import platform
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.sources.fetched import Days, utc_now
from polarity_assets.warehouse.connections import writing
from polarity_assets.warehouse.sql import run_model

if TYPE_CHECKING:
    from polarity_assets.sources.checking import SourceCheck

CHECK_COLUMNS = ("source", "ticker", "works", "result", "reply", "expected")
CHECKED_DAYS = 14
_LIBRARIES = ("polarity", "yfinance", "curl_cffi", "feedparser")


def source_status(con: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    """One row for each source, and none in a home that never harvested."""
    return run_model(con, "harvest/source_status", now=utc_now()).fetchall()


def check_sources(home: HomeFolder) -> list[SourceCheck]:
    """Asks each source once, for the stock with the most recent news, and stores nothing that it sends."""
    # Imported here, so that a plain `status` loads no HTTP client.
    from polarity_assets.ingest.harvest import open_catalogue
    from polarity_assets.sources.checking import check

    last = utc_now().date() - timedelta(days=3)
    days = Days(last - timedelta(days=CHECKED_DAYS), last)
    with open_catalogue(home) as catalogue:
        with writing(home) as con:
            ranks = dict(run_model(con, "harvest/stocks_to_check", since=days.first).fetchall())
        catalogue.hosts.limits = catalogue.hosts.limits.model_copy(update={"retries": 0})
        tasks = catalogue.feeds({}) + catalogue.history({}, lambda _: [days])
        tasks += catalogue.prices(dict.fromkeys(ranks, days.first), {})
        tasks.sort(key=lambda task: ranks.get(task.origin.ticker, 0), reverse=True)
        # The user's own feeds may share a name, and each is another address.
        chosen = {task.origin if task.origin.is_own_feed else task.origin.source: task for task in tasks}
        with ThreadPoolExecutor(catalogue.hosts.limits.connections) as pool:
            return sorted(pool.map(partial(check, hosts=catalogue.hosts), chosen.values()))


def check_context() -> str:
    """What a bug report needs besides the rows."""
    from importlib.metadata import version

    versions = ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    system = f"Python {platform.python_version()} on {platform.system()}"
    return f"Checked at {utc_now():%Y-%m-%d %H:%M} UTC with {versions}, {system}."
