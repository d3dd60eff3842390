"""Turns a table with columns for each stock into one with a row for each stock and day.

Its header may have a row of fields and a row of tickers in either order, as from yfinance, Bloomberg and
Refinitiv; both in one name, as in `AAPL.Close` or `('Close', 'AAPL')`; or tickers alone, over closes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate, takewhile

import numpy as np
import pyarrow as pa

from polarity_assets.sources.files.columns import find_columns, plain_name
from polarity_assets.sources.files.names import OTHER_PRICE_FIELDS, PRICES, names_in
from polarity_assets.sources.files.table import Batch, Table, as_text, matches
from polarity_assets.sources.files.tickers import looks_like_ticker

_DATES, _TICKERS = names_in(PRICES["date"]) - {"t"}, names_in(PRICES["ticker"])
_FIELDS = names_in(PRICES["close"], PRICES["adj_close"], PRICES["split"], PRICES["divisor"]) - {"c"}
_OTHERS = names_in(OTHER_PRICE_FIELDS)
_TWO_IN_ONE = re.compile(
    r"(?i)\('(.*)', '(.*)'\)|(?!adj)(.+?)[ ._](adj[ ._]?close|adjusted|close)|(adj[ ._]?close|close)[ ._](.+)"
)
Stocks = dict[str, dict[str, int]]
"""For each ticker, the position of each field's column."""


def long_table(table: Table, chosen: Mapping[str, str]) -> Table | None:
    """A table of `date`, `ticker` and the fields, or None if this one does not name stocks in its header."""
    # Beside `t` for the time, `c` is the close and not Citigroup.
    if "ticker" in chosen or {"c", "t"} <= set(table.header):
        return None
    first = table.first_batch()
    top = [
        [as_text(column[at : at + 1])[0].as_py().strip() for column in first.columns]
        for at in range(len(first.rows[:2]))
    ]
    below = list(
        takewhile(lambda row: not any(re.fullmatch(r"[-\d.,/]+|.*\d:\d.*", cell) for cell in row), top)
    )
    width = len(table.header)
    rows = [[cell.strip() for cell in [*row, *[""] * width][:width]] for row in table.above_header]
    rows += [[name.strip() for name in table.header], *below]
    wanted = _FIELDS | {plain_name(name) for role, name in chosen.items() if name and role != "date"}
    dates = [
        at for at in range(width) if any(plain_name(row[at]) in _DATES for row in rows[-len(below) - 1 :])
    ]
    if chosen.get("date"):
        dates = [find_columns(table, {"date": ""}, chosen)["date"]]
    elif len(dates) > 1 and not dates[0] and plain_name(table.header[0]) in ("index", "unnamed0"):
        dates.pop(0)
    names = [
        found.groups() if (found := _TWO_IN_ONE.fullmatch(name)) else (name,)
        for name in rows[-len(below) - 1]
    ]
    pairs = [[*(part for part in name if part is not None), ""] for name in names]
    dates = dates or [at for at, pair in enumerate(pairs) if plain_name(pair[0]) in _DATES] or [0]
    stocks = _in_two_rows(rows, wanted, dates)
    if not stocks and not any(plain_name(name) in _TICKERS for name in table.header):
        below = []
        if not any(plain_name(name) in wanted for name in table.header) and "close" not in chosen:
            stocks = _in_one_name(pairs, wanted) or _tickers_alone(table, first, dates)
    return _melted(table, stocks, dates, first.rows[: len(below)]) if stocks else None


def _in_two_rows(rows: list[list[str]], wanted: set[str], dates: list[int]) -> Stocks:
    """A blank label is that of the column to its left, as under a merged cell."""
    fields = max(reversed(rows), key=lambda row: sum(plain_name(cell) in wanted for cell in row[1:]))
    if any(plain_name(cell) in _TICKERS for cell in fields):
        return {}
    for row in reversed(rows):
        is_labelled = plain_name(row[0]) in _TICKERS | _DATES
        tickers = ["" if at == 0 and is_labelled else cell for at, cell in enumerate(row)]
        named = [cell for cell in tickers if cell and plain_name(cell) not in _DATES]
        # A lone word above a table may be its title.
        is_sure = is_labelled or len(named) > 1 or not row[0] or not row[0].isalnum()
        if row is not fields and is_sure and _are_tickers(named, is_labelled and row[0] != ""):
            stocks: Stocks = defaultdict(dict)
            filled = (accumulate(each, lambda left, cell: cell or left) for each in (tickers, fields))
            for at, (ticker, field) in enumerate(zip(*filled, strict=True)):
                if (
                    at
                    and ticker
                    and at not in dates
                    and (fields[at] or row[at])
                    and plain_name(field) in wanted
                ):
                    stocks[ticker].setdefault(field, at)
            return stocks
    return {}


def _in_one_name(pairs: list[list[str]], wanted: set[str]) -> Stocks:
    stocks: Stocks = defaultdict(dict)
    for at, pair in enumerate(pairs):
        for field, ticker in (pair[:2], pair[1::-1]):
            if plain_name(field) in wanted and ticker:
                stocks[ticker][field] = at
    return stocks if _are_tickers(list(stocks), True) else {}


def _tickers_alone(table: Table, first: Batch, dates: list[int]) -> Stocks:
    # A column of remarks may stand beside the stocks.
    names = {
        at: name.strip()
        for at, name in enumerate(table.header)
        if at not in dates and name.strip() and not name.startswith("Unnamed: ")
        if looks_like_ticker(name.strip(), False) or matches(first.text(at), r"^\W*\d").any()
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
    sources = [own_dates, *([each.get(field) for each in stocks.values()] for field in fields)]

    def stacked(batch: Batch, positions: list[int | None]) -> pa.Array:
        columns = [batch.text(None) if at is None else batch.columns[at] for at in positions]
        return pa.concat_arrays(
            columns if len({each.type for each in columns}) == 1 else map(as_text, columns)
        )

    def read() -> Iterator[Batch]:
        for batch in table.batches():
            batch = batch.filter(~np.isin(batch.rows, label_rows))
            day, *values = (stacked(batch, positions) for positions in sources)
            ticker = pa.array(list(stocks)).take(np.arange(len(stocks)).repeat(len(batch.rows)))
            yield Batch([day, ticker, *values], np.tile(batch.rows, len(stocks)), batch.broken)

    return Table(table.name, ["date", "ticker", *fields], read, table.delimiter, unreadable=table.unreadable)
