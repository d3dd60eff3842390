"""Turns a table with columns for each stock into one with a row for each stock and day.

Its header may have a row of fields and a row of tickers in either order, as from yfinance, Bloomberg and
Refinitiv; both in one name, as in `AAPL.Close` or `('Close', 'AAPL')`; or tickers alone, over closes.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pyarrow as pa

from polarity_assets.sources.files.arrays import as_text, matches
from polarity_assets.sources.files.columns import find_columns
from polarity_assets.sources.files.names import OTHER_PRICE_FIELDS, PRICES, names_in, plain_name
from polarity_assets.sources.files.table import Batch, Field, Table
from polarity_assets.sources.files.tickers import looks_like_ticker

_DATES, _TICKERS = names_in(PRICES["date"]) - {"t", "index", "unnamed0", "from"}, names_in(PRICES["ticker"])
_FIELDS = names_in(PRICES["close"], PRICES["adj_close"], PRICES["split"], PRICES["divisor"]) - {"c"}
_OTHERS = names_in(OTHER_PRICE_FIELDS)
_TWO_IN_ONE = re.compile(
    r"(?i)[(\[]'(.*)', '(.*)'[)\]]"
    r"|(?!adj)(.+?)[ ._](adj[ ._]?close|adjusted|close)|(adj[ ._]?close|close)[ ._](.+)"
)
_VALUE = re.compile(r"[-\d.,/]+|.*\d:\d.*")
Stocks = dict[str, dict[str, int]]
"""For each ticker, the position of each field's column."""


def long_table(table: Table, chosen: Mapping[str, str]) -> Table | None:
    """A table of date, ticker and the fields, or None if this one does not name stocks in its header."""
    # Beside `t` for the time, `c` is the close and not Citigroup.
    if "ticker" in chosen or {"c", "t"} <= set(table.header):
        return None
    first, header = table.first, [name.strip() for name in table.header]
    above = [
        [cell.strip() for cell in [*row, *[""] * len(header)][: len(header)]] for row in table.above_header
    ]
    top = zip(*(first[column].text[:2].to_pylist() for column in table.columns), strict=True)
    below = list(takewhile(lambda row: not any(map(_VALUE.fullmatch, row)), map(list, top)))
    halves = [list(row) for row in zip(*map(_halves, header), strict=True)]
    wanted = _FIELDS | {plain_name(name) for role, name in chosen.items() if name and role != "date"}
    dates = _date_columns(table, [halves[0], *below], chosen)
    if stocks := _in_two_rows([*above, header, *below], wanted, dates):
        return _melted(table, stocks, dates, first.rows[: len(below)])
    if "close" in chosen or any(plain_name(name) in wanted | _TICKERS for name in header):
        return None
    stocks = _in_one_name(halves, wanted) or _tickers_alone(table, dates)
    return _melted(table, stocks, dates, first.rows[:0]) if stocks else None


def _halves(name: str) -> list[str]:
    found = _TWO_IN_ONE.fullmatch(name)
    return [half for half in found.groups() if half is not None] if found else [name, ""]


def _date_columns(table: Table, rows: list[list[str]], chosen: Mapping[str, str]) -> list[int]:
    """Those with the first date name that occurs, or else the first column. DAY is a ticker."""
    if chosen.get("date"):
        return [find_columns(table, {"date": ""}, chosen)["date"].at]
    columns = list(zip(*rows, strict=True))
    name = next(
        (cell for column in columns for cell in column if plain_name(cell) in _DATES and cell != "DAY"), None
    )
    return [at for at, column in enumerate(columns) if name in column] or [0]


def _in_two_rows(rows: list[list[str]], wanted: set[str], dates: list[int]) -> Stocks:
    fields = max(reversed(rows), key=lambda row: sum(plain_name(cell) in wanted for cell in row[1:]))
    stocks: Stocks = defaultdict(dict)
    is_long = any(plain_name(cell) in _TICKERS for cell in fields)
    tickers = next(filter(None, (_as_tickers(row) for row in reversed(rows) if row is not fields)), None)
    field, ticker = "", ""
    for at, labels in enumerate(zip(fields, tickers, strict=True) if tickers and not is_long else ()):
        # A blank label is that of the column to its left, as under a merged cell.
        field, ticker = labels[0] or field, labels[1] or ticker
        if at and at not in dates and any(labels) and ticker and plain_name(field) in wanted:
            stocks[ticker].setdefault(field, at)
    return stocks


def _as_tickers(row: list[str]) -> list[str] | None:
    """The row without its own label, if it is one of tickers."""
    is_labelled = plain_name(row[0]) in _TICKERS | _DATES
    cells = ["", *row[1:]] if is_labelled else row
    named = [cell for cell in cells if cell and plain_name(cell) not in ("date", "dates")]
    is_title = named == [row[0]] and row[0].isalnum()
    return cells if _are_tickers(named, is_labelled) and not is_title else None


def _in_one_name(halves: list[list[str]], wanted: set[str]) -> Stocks:
    stocks: Stocks = defaultdict(dict)
    for at, pair in enumerate(zip(*halves, strict=True)):
        for field, ticker in (pair, pair[::-1]):
            if plain_name(field) in wanted and ticker:
                stocks[ticker][field] = at
    return stocks if _are_tickers(list(stocks), True) else {}


def _tickers_alone(table: Table, dates: list[int]) -> Stocks:
    # A column of remarks may stand beside the stocks.
    names = {
        column.at: name
        for column in table.columns
        if column.at not in dates and (name := column.name.strip()) and not name.startswith("Unnamed: ")
        if looks_like_ticker(name, False) or matches(table.first[column].text, r"^\W*\d").any()
    }
    is_numbered = all(name == str(at + 1) for at, name in names.items())
    is_wide = (
        not is_numbered
        and _are_tickers(list(names.values()), False)
        and len(set(names.values())) == len(names)
    )
    return {name: {"close": at} for at, name in names.items()} if is_wide else {}


def _are_tickers(names: list[str], is_labelled: bool) -> bool:
    """LOW and EUR are tickers too, but not when they are most of a row that is not labelled as tickers."""
    others = 0 if is_labelled else sum(name.lower() in _OTHERS for name in names)
    fit = (looks_like_ticker(name, name not in _OTHERS) for name in names)
    return bool(names) and all(fit) and 2 * others <= len(names)


def _melted(table: Table, stocks: Stocks, dates: list[int], label_rows: np.ndarray) -> Table:
    fields = list(dict.fromkeys(field for columns in stocks.values() for field in columns))
    # Bloomberg's add-in gives each stock a column of dates.
    own_dates = [
        max((at for at in dates if at < min(each.values())), default=dates[0]) for each in stocks.values()
    ]
    sources = [[each.get(field, -1) for each in stocks.values()] for field in fields]

    def stacked(batch: Batch, positions: Sequence[int]) -> pa.Array:
        columns = [batch[Field("", at)].values for at in positions]
        return pa.concat_arrays(
            columns if len({each.type for each in columns}) == 1 else map(as_text, columns)
        )

    def melted(batch: Batch) -> Batch:
        batch = batch.filter(~np.isin(batch.rows, label_rows))
        ticker = pa.array(list(stocks)).take(np.arange(len(stocks)).repeat(len(batch.rows)))
        columns = [stacked(batch, own_dates), ticker, *(stacked(batch, positions) for positions in sources)]
        return replace(batch, columns=columns, rows=np.tile(batch.rows, len(stocks)), types={})

    return table.map(melted, ["date", "the header", *fields])
