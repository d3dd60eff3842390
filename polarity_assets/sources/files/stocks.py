"""Reads a list of stocks."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from polarity_assets.sources.exchanges import calendar_name
from polarity_assets.sources.files.columns import EXTRA, find_columns, other_columns, require
from polarity_assets.sources.files.names import STOCKS
from polarity_assets.sources.files.nested import values_of
from polarity_assets.sources.files.table import Cells, Table
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.records import STOCKS_SCHEMA


def read_stocks(table: Table, _in_name: str | None) -> Iterator[pa.Table]:
    table.roles |= find_columns(table, STOCKS, table.options.columns)
    if not table.options.ticker:
        require(table, "ticker")
    tickers = Tickers(table, table.options.ticker, None)
    for batch in table.scan():
        ticker, aliases = tickers.one_a_row(batch["ticker"]), map(_aliases, values_of(batch["aliases"].text))
        fields = [ticker, batch["name"].text, list(aliases), _exchanges(batch["exchange"])]
        part = pa.table([*fields, other_columns(table, batch)], schema=STOCKS_SCHEMA.append(EXTRA))
        yield part.filter(batch.is_readable)


def _aliases(cell: Any) -> list[str]:
    """A list, or names with | or ; between them, or else with commas."""
    if isinstance(cell, str):
        cell = re.split("[|;]" if re.search("[|;]", cell) else r",(?! *(?:Inc|Ltd|LLC|Corp|Co|plc)\b)", cell)
    return [str(name).strip() for name in cell if name and str(name).strip()]


def _exchanges(cells: Cells) -> pa.Array:
    stated, of_row = cells.distinct
    calendars = [calendar_name(name) if name else None for name in stated]
    is_unknown = np.array([bool(name) and not found for name, found in zip(stated, calendars, strict=True)])
    problem = (
        "is not an exchange with a known calendar. Write its MIC code, such as XNYS or XETR, "
        "or take exchanges from the tickers with --column exchange=."
    )
    cells.leave_out(is_unknown[of_row], problem)
    return pa.array(calendars, pa.string()).take(of_row)
