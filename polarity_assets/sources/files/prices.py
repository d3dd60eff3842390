"""Reads daily closes."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.exchanges import exchange_of
from polarity_assets.sources.files.columns import TICKER_NAMES, find_columns, missing_column, plain_name
from polarity_assets.sources.files.contents import Contents, Kind, names_of
from polarity_assets.sources.files.dates import Dates, Moments, from_utc
from polarity_assets.sources.files.limits import MAX_ROWS_HELD, check_count
from polarity_assets.sources.files.numbers import Numbers, is_blank
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.price_columns import ByStock, in_column_names, in_two_header_rows
from polarity_assets.sources.files.table import Batch, Table, distinct, flags
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.files.zones import UTC
from polarity_assets.sources.records import PRICES_SCHEMA

ROLES = {
    "ticker": TICKER_NAMES,
    "date": "date day tradedate tradingday tradingdate pricedate datum fecha > datetime timestamp > time",
    "close": (
        "close closes closelast closeprice closingprice closing lastclose last lastprice price pxlast 4close "
        "schluss schlusskurs kurs zuletzt cloture dernier cierre ultimo chiusura slotkoers"
    ),
    "adj_close": (
        "adjclose adjustedclose closeadj closeadjusted adjusted adjprice adjustedprice 5adjustedclose"
    ),
    "split": "split splits stocksplits splitratio splitfactor splitcoefficient",
}
FILE_PRICES_SCHEMA = pa.schema([*PRICES_SCHEMA, ("split", pa.float64()), ("row", pa.int64())])


def _read(table: Table, options: ReadOptions, in_name: str | None) -> Contents:
    stocks, header_rows = in_two_header_rows(table)
    columns = {"date": 0} if stocks else find_columns(table, ROLES, options.columns)
    if "date" not in columns and plain_name(table.header[0]) in ("", "index", "unnamed0"):
        columns["date"] = 0
    elif "date" not in columns:
        raise missing_column(table, "date")
    if not stocks and "close" not in columns and "adj_close" not in columns:
        stocks = {} if "ticker" in columns else in_column_names(table, set(columns.values()))
        if not stocks or (options.ticker and options.ticker.upper() not in map(str.upper, stocks)):
            raise missing_column(table, "close")
    if stocks:
        tickers, used = None, {"ticker": "the header", "close": "a column for each stock"}
    else:
        tickers = Tickers(table, columns.get("ticker"), options.ticker, in_name)
        used, stocks = {"ticker": tickers.origin}, {"": columns}
    return Contents(
        used | names_of(table, columns), _parts(table, columns, stocks, tickers, options, header_rows)
    )


def _parts(
    table: Table,
    columns: dict[str, int],
    stocks: ByStock,
    tickers: Tickers | None,
    options: ReadOptions,
    header_rows: int,
) -> Iterator[pa.Table]:
    dates = Dates(table, columns["date"], options)
    price_columns = [
        roles[role] for roles in stocks.values() for role in ("close", "adj_close") if role in roles
    ]
    numbers, count = Numbers(table, price_columns, options.decimal_mark), 0
    for batch in table.batches():
        batch, header_rows = batch.filter(np.arange(len(batch.rows)) >= header_rows), 0
        batch = batch.filter(~_is_total(batch, dates.column))
        count += len(batch.rows) * len(stocks)
        check_count(table.name, count, MAX_ROWS_HELD, "prices")
        moments = dates.read(batch)
        for name, roles in stocks.items():
            ticker = tickers.one_a_row(batch) if tickers else pa.repeat(name.upper(), len(batch.rows))
            close, adj_close = (_prices(numbers, batch, roles.get(role)) for role in ("close", "adj_close"))
            lacks_date = np.isnat(moments.clock) & ~(np.isnan(close) & np.isnan(adj_close))
            table.refuse(
                batch, dates.column, lacks_date, "is not a date, yet the row has a price. Correct it."
            )
            day = _trading_days(moments, ticker, dates.zone)
            fields = [ticker, day, close, adj_close, _splits(numbers, batch, roles.get("split")), batch.rows]
            part = pa.table(
                [pa.array(field, from_pandas=True) for field in fields], schema=FILE_PRICES_SCHEMA
            )
            yield part.filter(batch.is_readable)
            batch.is_readable[:] = True


def _is_total(batch: Batch, date_column: int) -> np.ndarray:
    """The sums that spreadsheets put below a table."""
    if not pa.types.is_string(batch.columns[date_column].type):
        return np.zeros(len(batch.rows), bool)
    is_labelled = flags(pc.is_in(pc.ascii_lower(batch.text(0)), pa.array(["total", "total:", "sum"])))
    return is_labelled & ((date_column == 0) | is_blank(batch.text(date_column)))


def _prices(numbers: Numbers, batch: Batch, column: int | None) -> np.ndarray:
    if column is None:
        return np.full(len(batch.rows), np.nan)
    prices = numbers.read(batch, column)
    numbers.table.refuse(
        batch, column, prices <= 0, "is not a positive price. Correct it, or leave it blank."
    )
    return prices


def _splits(numbers: Numbers, batch: Batch, column: int | None) -> np.ndarray:
    """New shares for each old one, from `2` or `2:1`. NaN on other days, which files mark with 0 or 1."""
    if column is None:
        return np.full(len(batch.rows), np.nan)
    sides = pc.extract_regex(batch.text(column), r"^(?P<new>[1-9]\d*) ?(?::|/|-?for-?) ?(?P<old>[1-9]\d*)$")
    is_pair = flags(sides.is_valid())
    new, old = (side.cast(pa.float64()).to_numpy(zero_copy_only=False) for side in sides.flatten())
    ratios = new / old
    ratios[~is_pair] = numbers.read(batch.filter(~is_pair), column)
    return np.where((ratios > 0) & (ratios != 1), ratios, np.nan)


def _trading_days(moments: Moments, ticker: pa.Array, stated_zone: str | None) -> np.ndarray:
    """The date as written, except that a time in UTC may be the exchange's next or previous day."""
    clock = moments.clock.copy()
    is_instant = moments.in_zone(UTC) & ~moments.is_midnight
    if is_instant.any():
        names, of_row = distinct(ticker)
        zones = np.array([stated_zone or _exchange_zone(name) for name in names])
        for zone in set(zones):
            rows = is_instant & (zones == zone)[of_row]
            clock[rows] = from_utc(clock[rows], str(zone))
    return clock.astype("datetime64[D]")


def _exchange_zone(ticker: str) -> str:
    import exchange_calendars

    exchange = exchange_of(ticker)
    return str(exchange_calendars.get_calendar(exchange).tz) if exchange else UTC


PRICES = Kind(ROLES, _read)
