"""Reads daily closes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.exchanges import exchange_of
from polarity_assets.sources.files.columns import find_columns, missing_column, names_of, plain_name
from polarity_assets.sources.files.dates import Dates, Moments, from_utc
from polarity_assets.sources.files.names import PRICES, SIGNED_CLOSES, names_in
from polarity_assets.sources.files.numbers import Numbers
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, distinct, is_among, matches
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.files.wide_prices import long_table
from polarity_assets.sources.records import PRICES_SCHEMA
from polarity_assets.spellings import canonical_ticker

SCHEMA = pa.schema([*PRICES_SCHEMA, ("split", pa.float64()), ("row", pa.int64())])


def read_prices(
    table: Table, options: ReadOptions, in_name: str | None
) -> tuple[dict[str, str], Iterator[pa.Table]]:
    """With a vendor's cumulative `divisor`, adj_close = close / divisor."""
    chosen, stated, wide = dict(options.columns), options.ticker, long_table(table, options.columns)
    if wide:
        named = set(wide.first_batch().distinct(1)[0])
        # --ticker picks no stock out of several, and a lone `foo` beside it is an unknown field.
        if stated and len(named) == 1 and min(named).islower() and min(named) != stated.lower():
            raise missing_column(table, "close")
        table, stated, chosen = wide, stated if len(named) == 1 else None, chosen | {"date": "date"}
    elif {"T", "t"} <= set(table.header):
        chosen = {"ticker": "T", "date": "t"} | chosen  # Polygon tells them apart by case alone.
    elif "close" not in chosen:
        table = _closes_among_fields(table) or table
    columns = find_columns(table, PRICES, chosen)
    if "date" not in columns and not table.header[0].strip():
        columns["date"] = 0
    if "date" not in columns or not {"close", "adj_close"} & set(columns):
        raise missing_column(table, "close" if "date" in columns else "date")
    tickers = Tickers(table, columns.get("ticker"), stated, in_name)
    used = {"ticker": tickers.origin} | names_of(table, columns) | ({"ticker": "the header"} if wide else {})
    return used, _parts(table, columns, tickers, options)


def _closes_among_fields(table: Table) -> Table | None:
    """Bloomberg's long form has a row for each field, and one column for all their values."""
    names = list(map(plain_name, table.header))
    if not {"field", "value"} <= set(names):
        return None

    def closes(batch: Batch) -> Batch:
        fields, of_row = batch.distinct(names.index("field"))
        is_close = [plain_name(field) in names_in(PRICES["close"]) for field in fields]
        return batch.filter(np.array(is_close, bool)[of_row])

    header = ["close" if plain_name(name) == "value" else name for name in table.header]
    return replace(table, header=header, read=lambda: map(closes, table.read()))


def _parts(
    table: Table, columns: dict[str, int], tickers: Tickers, options: ReadOptions
) -> Iterator[pa.Table]:
    dates = Dates(table, columns["date"], options)
    priced = [columns[role] for role in ("close", "adj_close") if role in columns]
    numbers = Numbers(table, priced, options.decimal_mark)
    shared = _shared_tickers(table, columns) if "class" in columns and "ticker" in columns else []
    for batch in table.held_batches():
        moments = dates.read(batch)
        close, adj_close = (_prices(numbers, batch, columns.get(role)) for role in ("close", "adj_close"))
        if "divisor" in columns and "adj_close" not in columns:
            divisor = numbers.read(batch, columns["divisor"])
            adj_close = close / np.where(divisor > 0, divisor, np.nan)
        lacks_date = np.isnat(moments.clock) & ~(np.isnan(close) & np.isnan(adj_close))
        table.leave_out(batch, dates.column, lacks_date, "is not a date, yet the row has a price.")
        split, ticker = _splits(numbers, batch, columns.get("split")), tickers.one_a_row(batch)
        if shared:
            with_class = pc.binary_join_element_wise(ticker, batch.text(columns["class"]), "-")
            ticker = pc.if_else(
                is_among(batch.text(columns["ticker"]), shared), pc.utf8_rtrim(with_class, "-"), ticker
            )
        fields = [ticker, _trading_days(moments, ticker, dates.zone), close, adj_close, split, batch.rows]
        part = pa.table([pa.array(field, from_pandas=True) for field in fields], schema=SCHEMA)
        if "ticker" in columns:
            _leave_out_rival_spellings(table, batch, columns["ticker"], part)
        yield part if batch.is_readable.all() else part.filter(batch.is_readable)


def _leave_out_rival_spellings(table: Table, batch: Batch, column: int, part: pa.Table) -> None:
    """Two spellings of a stock that differ on a close are two sources. The first is kept, unmixed."""
    spellings, of_row = batch.distinct(column)
    first_of: dict[str, int] = {}
    for number, spelling in enumerate(spellings):
        first = first_of.setdefault(canonical_ticker(spelling), number)
        if first == number or spelling == spellings[first]:
            continue
        ours, theirs = (part.filter(of_row == each).select(["date", "close"]) for each in (first, number))
        both = ours.join(theirs, "date", join_type="inner", right_suffix="_other")
        if len(both.filter(pc.field("close") != pc.field("close_other"))):
            problem = f"is {spellings[first]!r} with other closes. If these are right, import them alone."
            table.leave_out(batch, column, of_row == number, problem, is_gap=True)


def _shared_tickers(table: Table, columns: dict[str, int]) -> list[str]:
    """CRSP gives BRK to both BRK-A and BRK-B, and the share class in a column of its own."""
    roles = ["ticker", "date", "class"]
    batches = [
        table.first_batch(),
        *(b.filter(matches(b.text(columns["class"]), ".")) for b in table.batches()),
    ]
    rows = pa.concat_tables(pa.table([each.text(columns[role]) for role in roles], roles) for each in batches)
    days = rows.group_by(roles[:2]).aggregate([("class", "count_distinct")])
    return days.filter(pc.field("class_count_distinct") > 1)["ticker"].unique().to_pylist()


def _prices(numbers: Numbers, batch: Batch, column: int | None) -> np.ndarray:
    if column is None:
        return np.full(len(batch.rows), np.nan)
    prices = numbers.read(batch, column)
    if plain_name(numbers.table.header[column]) in SIGNED_CLOSES:
        return np.where(prices == 0, np.nan, abs(prices))
    numbers.table.leave_out(batch, column, prices <= 0, "is not a positive price. Check --column close=NAME.")
    return prices


def _splits(numbers: Numbers, batch: Batch, column: int | None) -> np.ndarray:
    """New shares for each old one, from `2` or `2:1`. NaN on other days, which files mark with 0 or 1."""
    if column is None:
        return np.full(len(batch.rows), np.nan)
    sides = pc.extract_regex(batch.text(column), r"^(?P<new>[1-9]\d*) ?(?::|/|-?for-?) ?(?P<old>[1-9]\d*)$")
    new, old = (side.cast(pa.float64()).to_numpy(zero_copy_only=False) for side in sides.flatten())
    plain = numbers.read(batch, column, pc.if_else(sides.is_valid(), None, batch.columns[column]))
    ratios = np.where(np.isnan(new), plain, new / old)
    return np.where((ratios > 0) & (ratios != 1), ratios, np.nan)


def _trading_days(moments: Moments, ticker: pa.Array, stated_zone: str | None) -> pa.Array:
    """The date as written, except that a time in UTC may be the exchange's next or previous day."""
    clock, is_instant = moments.clock, moments.clock == moments.utc
    if is_instant.any() and (is_instant := is_instant & ~moments.is_midnight).any():
        clock = clock.copy()
        names, of_row = distinct(ticker)
        zones = np.array([stated_zone or _zone_of(exchange_of(name)) for name in names])
        for zone in set(zones):
            rows = is_instant & (zones == zone)[of_row]
            clock[rows] = from_utc(moments.utc[rows], str(zone))
    return pa.array(clock).cast(pa.date32())


@cache
def _zone_of(exchange: str | None) -> str:
    import exchange_calendars

    return str(exchange_calendars.get_calendar(exchange).tz) if exchange else "UTC"
