"""The months and stocks of a home, which come from its data."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter

from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.harvest_stocks import _configured, as_stored
from polarity_assets.steps.cells import Cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import StoreBusyError, reading, reading_store
from polarity_assets.warehouse.sql import run_model, single_row
from polarity_assets.warehouse.whole_files import replacing

# The most that Dagster advises for one asset.
MAX_PARTITIONS = 100_000


@dataclass(frozen=True)
class Grid:
    months: tuple[str, ...]
    """From the first with news or prices to the last."""
    learned_months: tuple[str, ...]
    """Those that can have a dictionary."""
    tickers: tuple[str, ...]

    @classmethod
    def read(cls, build: Build) -> Grid:
        """A stock that polarity.toml names has partitions before it is first harvested."""
        con, sources = build.con, build.request.settings.sources
        configured = {stock.ticker for stocks in _configured(as_stored(con, sources)) for stock in stocks}
        sessions = build.method.weighting.parameters["further_sessions"]
        *days, tickers = single_row(run_model(con, "inputs/partition_grid", further_sessions=sessions))
        first, last, first_learned, last_learned = (f"{day:%Y-%m}" if day else this_month() for day in days)
        learned = month_range(first_learned, max(first_learned, last_learned))
        return cls(month_range(first, last), learned, tuple(sorted(configured.union(tickers or ()))))

    @classmethod
    def of_store(cls, home: HomeFolder, request: Request) -> Grid:
        """Raises StoreBusyError while there is a writer. Otherwise it saves the grid for such times."""
        with reading_store(home, wait=False) as con:
            grid = cls.read(Build(home, con, request))
            with suppress(OSError), replacing(_saved_file(home)) as partial:
                partial.write_bytes(TypeAdapter(cls).dump_json(grid))
        return grid

    @classmethod
    def of(cls, home: HomeFolder, request: Request) -> Grid:
        """Never waits for a writer: while there is one, the grid is as it was last saved.

        So a run's process finds the partitions that the code server had when it was asked for the run.
        """
        if home.store_file.exists():
            with suppress(StoreBusyError):
                return cls.of_store(home, request)
        if _saved_file(home).exists():
            return TypeAdapter(cls).validate_json(_saved_file(home).read_bytes())
        if home.published_file.exists():
            with reading(home) as con:
                return cls.read(Build(home, con, request))
        return cls((this_month(),), (this_month(),), ())

    @property
    def shows_stocks(self) -> bool:
        """Past Dagster's limit it is shown whole months. The store still works by month and stock."""
        return 0 < len(self.months) * len(self.tickers) <= MAX_PARTITIONS

    def keys(self) -> list[str]:
        """Of an asset by month and stock."""
        if not self.shows_stocks:
            return list(self.months)
        return [f"{month}|{ticker}" for month in self.months for ticker in self.tickers]

    def key_range(self, cells: Cells) -> tuple[str, str]:
        """The first and the last key of the part of the grid that covers these cells."""
        first, last = max(cells.first_month, self.months[0]), min(cells.last_month, self.months[-1])
        first, last = min(first, self.months[-1]), max(last, self.months[0])
        if not self.shows_stocks:
            return first, last
        tickers = self.tickers_in(cells) or self.tickers[:1]
        return f"{first}|{tickers[0]}", f"{last}|{tickers[-1]}"

    def tickers_in(self, cells: Cells) -> list[str]:
        return [each for each in self.tickers if cells.first_ticker <= each <= cells.last_ticker]


def _saved_file(home: HomeFolder) -> Path:
    return home.store_file.with_name("grid.json")


def month_and_ticker(key: str) -> tuple[str, str]:
    """The ticker is empty where the key is of a whole month."""
    month, _, ticker = key.partition("|")
    return month, ticker


def this_month() -> str:
    return f"{datetime.now(UTC):%Y-%m}"


def add_months(month: str, count: int) -> str:
    year, index = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + count, 12)
    return f"{year:04}-{index + 1:02}"


def month_range(first: str, last: str) -> tuple[str, ...]:
    months = [first]
    while months[-1] < last:
        months.append(add_months(months[-1], 1))
    return tuple(months)
