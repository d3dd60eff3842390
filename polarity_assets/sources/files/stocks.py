"""Reads a list of stocks."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from polarity_assets.sources.exchanges import calendar_name
from polarity_assets.sources.files.columns import EXTRA, find_columns, missing_column, names_of, other_columns
from polarity_assets.sources.files.names import STOCKS
from polarity_assets.sources.files.nested import values_of
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.records import STOCKS_SCHEMA


def read_stocks(
    table: Table, options: ReadOptions, _in_name: str | None
) -> tuple[dict[str, str], Iterator[pa.Table]]:
    columns = find_columns(table, STOCKS, options.columns)
    if "ticker" not in columns and not options.ticker:
        raise missing_column(table, "ticker")
    tickers = Tickers(table, columns.get("ticker"), options.ticker, None)

    def parts() -> Iterator[pa.Table]:
        for batch in table.held_batches():
            fields = [
                tickers.one_a_row(batch),
                batch.text(columns.get("name")),
                list(map(_aliases, values_of(batch.text(columns.get("aliases"))))),
                _exchanges(table, batch, columns.get("exchange")),
                other_columns(table, batch, columns.values()),
            ]
            yield pa.table(fields, schema=STOCKS_SCHEMA.append(EXTRA)).filter(batch.is_readable)

    return {"ticker": tickers.origin} | names_of(table, columns), parts()


def _aliases(cell: Any) -> list[str]:
    """A list, or names with | or ; between them, or else with commas."""
    if isinstance(cell, str):
        cell = re.split("[|;]" if re.search("[|;]", cell) else r",(?! *(?:Inc|Ltd|LLC|Corp|Co|plc)\b)", cell)
    return [str(name).strip() for name in cell if name and str(name).strip()]


def _exchanges(table: Table, batch: Batch, column: int | None) -> pa.Array:
    stated, of_row = batch.distinct(column)
    calendars = [calendar_name(name) if name else None for name in stated]
    is_unknown = np.array([bool(name) and not found for name, found in zip(stated, calendars, strict=True)])
    problem = (
        "is not an exchange with a known calendar. Write its MIC code, such as XNYS or XETR, "
        "or take exchanges from the tickers with --column exchange=."
    )
    table.leave_out(batch, column or 0, is_unknown[of_row], problem)
    return pa.array(calendars, pa.string()).take(of_row)
