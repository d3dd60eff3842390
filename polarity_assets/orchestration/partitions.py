"""The months and stocks of a home, which come from its data."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from dagster import (
    MonthlyPartitionsDefinition,
    MultiPartitionKey,
    MultiPartitionsDefinition,
    PartitionsDefinition,
    StaticPartitionsDefinition,
)
from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import run_model, single_row

# The most that Dagster advises for one asset.
MAX_PARTITIONS = 100_000


@dataclass(frozen=True)
class Grid:
    first_month: date
    last_month: date
    tickers: tuple[str, ...]

    @classmethod
    def read(cls, con: DuckDBPyConnection) -> "Grid":
        first, last, tickers = single_row(run_model(con, "inputs/partition_grid"))
        this_month = datetime.now(UTC).date().replace(day=1)
        return cls(first or this_month, last or this_month, tuple(tickers or ()))

    @property
    def shows_stocks(self) -> bool:
        """Past Dagster's limit it is shown whole months. The store still works by month and stock."""
        first, last = self.first_month, self.last_month
        months = (last.year - first.year) * 12 + last.month - first.month + 1
        return 0 < months * len(self.tickers) <= MAX_PARTITIONS

    def months(self, open_ended: bool) -> MonthlyPartitionsDefinition:
        """Open-ended months run to the current one, for a home that harvests."""
        return MonthlyPartitionsDefinition(
            start_date=f"{self.first_month:%Y-%m}",
            end_date=None if open_ended else f"{self.last_month + timedelta(days=31):%Y-%m}",
            fmt="%Y-%m",
            end_offset=1,
        )

    def months_by_stock(self, open_ended: bool) -> PartitionsDefinition:
        if not self.shows_stocks:
            return self.months(open_ended)
        stocks = StaticPartitionsDefinition(list(self.tickers))
        return MultiPartitionsDefinition({"month": self.months(open_ended), "stock": stocks})


def partition_key(month: str, ticker: str) -> str:
    """Dagster's key for a month and a ticker, which is empty for all stocks."""
    return MultiPartitionKey({"month": month, "stock": ticker}) if ticker else month


def key_text(month: str, ticker: str) -> str:
    """Equal to partition_key, without the dimensions, which take far longer to make."""
    return f"{month}|{ticker}" if ticker else month


def month_and_ticker(key: str) -> tuple[str, str]:
    month, _, ticker = key.partition("|")
    return month, ticker
