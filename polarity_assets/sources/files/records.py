"""Opens a file or a table in memory as news, prices or stocks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from polarity_assets.sources.files.names import NEWS, PRICES, STOCKS
from polarity_assets.sources.files.news import read_news
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.prices import read_prices
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.stocks import read_stocks
from polarity_assets.sources.files.table import Table
from polarity_assets.sources.files.tickers import ticker_in_name

_KINDS = {"news": (NEWS, read_news), "prices": (PRICES, read_prices), "stocks": (STOCKS, read_stocks)}


class Contents(NamedTuple):
    parts: Iterator[pa.Table]
    table: Table
    """Its roles and faults are complete once the parts have been read."""


@contextmanager
def open_records(
    kind: str, source: Any, options: ReadOptions | None = None, is_one_of_many: bool = False, name: str = ""
) -> Iterator[Contents]:
    """`source` is a path, a DataFrame or an Arrow table. `name` stands for a table in messages."""
    roles, read = _KINDS[kind]
    in_name = ticker_in_name(Path(source), is_one_of_many) if isinstance(source, str | Path) else None
    with open_table(source, roles, options, name or kind) as table:
        yield Contents(read(table, in_name), table)
