"""How the sources are doing, for `polarity status`."""

from datetime import timedelta
from typing import Any

from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.sources.fetched import Days, utc_now
from polarity_assets.warehouse.sql import run_model

CHECK_COLUMNS = ("source", "ticker", "works", "result")


def source_status(con: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    """One row for each source, and none in a home that never harvested."""
    return run_model(con, "harvest/source_status", now=utc_now()).fetchall()


def check_sources(home: HomeFolder) -> list[tuple[str, str, bool, str]]:
    """Tries each source once, on one stock, and stores nothing that it sends. Rows of CHECK_COLUMNS."""
    # Imported here, so that a plain `status` loads no HTTP client.
    from polarity_assets.ingest.harvest import open_catalogue
    from polarity_assets.sources.fetching import Replies, fetch_all

    day = utc_now().date() - timedelta(days=3)
    replies: Replies = []
    with open_catalogue(home) as catalogue:
        catalogue.hosts.limits = catalogue.hosts.limits.model_copy(update={"retries": 0})
        since = {stock.ticker: day - timedelta(days=14) for stock in catalogue.stocks}
        tasks = catalogue.feeds({}) + catalogue.history([Days(day, day)], {}) + catalogue.prices(since, {})
        first_of_each = {task.origin.source: task for task in reversed(tasks)}
        fetch_all("Trying each source", list(first_of_each.values()), catalogue.hosts, replies.extend)
    return sorted(
        (
            *origin,
            reply.error is None,
            reply.error or (f"{len(reply.bars)} closes" if reply.bars else f"{len(reply.news)} news items"),
        )
        for origin, reply in dict(replies).items()
    )
