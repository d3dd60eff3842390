"""Finds the stocks in a table that has columns for each of them."""

import re
from collections import defaultdict

import pyarrow.compute as pc

from polarity_assets.sources.files.columns import plain_name
from polarity_assets.sources.files.table import Table
from polarity_assets.sources.files.tickers import looks_like_ticker

FIELDS = {"close": "close", "adjclose": "adj_close", "adjusted": "adj_close", "stocksplits": "split"}
_OTHER_FIELDS = {
    "open",
    "high",
    "low",
    "volume",
    "vol",
    "bid",
    "ask",
    "mid",
    "value",
    "adj",
    "id",
    "index",
    "name",
}
_TUPLE = re.compile(r"\('(.*)', '(.*)'\)")
_JOINED = re.compile(r"(?i)(.+?)[ ._](adj[ ._]?close|adjusted|close)|(adj[ ._]?close|close)[ ._](.+)")

ByStock = dict[str, dict[str, int]]
"""For each ticker, the position of each role's column."""


def in_two_header_rows(table: Table) -> tuple[ByStock, int]:
    """The stocks of a yfinance download, and the number of header rows that were read as data."""
    first = table.first_batch()
    below = [
        [str(column[row].as_py() or "").strip() for column in first.columns]
        for row in range(min(2, len(first.rows)))
    ]
    label, pairs, extra_rows = plain_name(table.header[0]), [], 0
    if below and {label, plain_name(below[0][0])} == {"price", "ticker"}:
        pairs, extra_rows = list(zip(table.header, below[0], strict=True)), 1
    elif table.above_header and (label, *map(plain_name, table.above_header[-1][:1])) == ("price", "ticker"):
        pairs = list(zip(table.header, table.above_header[-1], strict=False))
    if pairs and below[extra_rows:] and below[extra_rows][0].isalpha():
        extra_rows += 1
    return _by_stock(dict(enumerate(pairs[1:], 1))), extra_rows


def in_column_names(table: Table, taken: set[int]) -> ByStock:
    """From names such as `AAPL`, `AAPL.Close` or `('Close', 'AAPL')`."""
    names = {at: name.strip() for at, name in enumerate(table.header) if at not in taken and name.strip()}
    pairs = {}
    for at, name in names.items():
        if found := _TUPLE.fullmatch(name) or _JOINED.fullmatch(name):
            pairs[at] = tuple(filter(None, found.groups()))
    stocks = _by_stock({at: pair for at, pair in pairs.items() if len(pair) == 2})
    if stocks and _are_tickers(list(stocks), small_letters_too=False):
        return stocks
    # A column of remarks may stand beside the stocks.
    first = table.first_batch()
    names = {
        at: name
        for at, name in names.items()
        if looks_like_ticker(name, False)
        or pc.any(pc.match_substring_regex(first.text(at), r"^\W*\d")).as_py()
    }
    is_wide = _are_tickers(list(names.values()), small_letters_too=True)
    return {name.upper(): {"close": at} for at, name in names.items()} if is_wide else {}


def _are_tickers(names: list[str], small_letters_too: bool) -> bool:
    # LOW and OPEN are tickers too, but not when they are most of the header.
    fields = sum(name.lower() in _OTHER_FIELDS for name in names)
    return (
        all(looks_like_ticker(name, small_letters_too and name not in _OTHER_FIELDS) for name in names)
        and 2 * fields <= len(names)
        and len(set(map(str.upper, names))) == len(names)
    )


def _by_stock(pairs: dict[int, tuple[str, ...]]) -> ByStock:
    stocks: ByStock = defaultdict(dict)
    for at, pair in pairs.items():
        for field, ticker in (pair, pair[::-1]):
            if plain_name(field) in FIELDS:
                stocks[ticker.strip()][FIELDS[plain_name(field)]] = at
    return dict(stocks)
