"""Reads a list of stocks."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa

from polarity_assets.sources.exchanges import calendar_name
from polarity_assets.sources.files.columns import TICKER_NAMES, find_columns, missing_column
from polarity_assets.sources.files.contents import EXTRA, Contents, Kind, names_of, other_columns
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, distinct
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.records import STOCKS_SCHEMA

ROLES = {
    "ticker": TICKER_NAMES,
    "name": "name companyname > company > longname security securityname stockname > shortname unternehmen",
    "aliases": "aliases alias othernames",
    "exchange": "mic > exchange stockexchange calendar",
}


def _read(table: Table, options: ReadOptions, _in_name: str | None) -> Contents:
    columns = find_columns(table, ROLES, options.columns)
    if "ticker" not in columns and not options.ticker:
        raise missing_column(table, "ticker")
    tickers = Tickers(table, columns.get("ticker"), options.ticker, None)

    def parts() -> Iterator[pa.Table]:
        for batch in table.held_batches():
            aliases = [_aliases(cell) for cell in batch.text(columns.get("aliases")).to_pylist()]
            exchanges = _exchanges(table, batch, columns.get("exchange"))
            fields = [tickers.one_a_row(batch), batch.text(columns.get("name")), aliases, exchanges]
            fields.append(other_columns(table, batch, columns))
            yield pa.table(fields, schema=STOCKS_SCHEMA.append(EXTRA)).filter(batch.is_readable)

    return Contents({"ticker": tickers.origin} | names_of(table, columns), parts())


def _aliases(cell: str) -> list[str]:
    """A JSON list, or names with | or ; between them, or else with commas."""
    names = re.split("[|;]" if re.search("[|;]", cell) else r",(?! *(?:Inc|Ltd|LLC|Corp|Co|plc)\b)", cell)
    if cell.startswith("["):
        with suppress(ValueError, RecursionError):
            names = [str(name) for name in json.loads(cell) if name]
    return [name.strip() for name in names if name.strip()]


def _exchanges(table: Table, batch: Batch, column: int | None) -> pa.Array:
    stated, of_row = distinct(batch.text(column))
    calendars = [calendar_name(name) if name else None for name in stated]
    if column is not None:
        is_unknown = np.array(
            [bool(name) and not found for name, found in zip(stated, calendars, strict=True)]
        )
        problem = (
            "is not an exchange with a known calendar. Write its MIC code, such as XNYS or XETR, "
            "or take exchanges from the tickers with --column exchange=."
        )
        table.refuse(batch, column, is_unknown[of_row], problem)
    return pa.array(calendars, pa.string()).take(of_row)


STOCKS = Kind(ROLES, _read)
