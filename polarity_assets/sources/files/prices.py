"""Reads daily closes."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.exchanges import exchange_of
from polarity_assets.sources.files.arrays import distinct, is_among, matches
from polarity_assets.sources.files.columns import find_columns, missing_column, require
from polarity_assets.sources.files.dates import Dates, Moments, from_utc
from polarity_assets.sources.files.names import PRICES, SIGNED_CLOSES, names_in, plain_name
from polarity_assets.sources.files.numbers import Numbers
from polarity_assets.sources.files.table import Batch, Cells, Table
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.files.wide_prices import long_table
from polarity_assets.sources.records import PRICES_SCHEMA
from polarity_assets.spellings import canonical_ticker

SCHEMA = pa.schema([*PRICES_SCHEMA, ("split", pa.float64()), ("row", pa.int64())])


def read_prices(table: Table, in_name: str | None) -> Iterator[pa.Table]:
    chosen, stated = dict(table.options.columns), table.options.ticker
    if wide := long_table(table, chosen):
        named = set(wide.first[wide.columns[1]].distinct[0])
        # --ticker picks no stock out of several, and a lone `foo` beside it is an unknown field.
        if stated and len(named) == 1 and min(named).islower() and min(named) != stated.lower():
            raise missing_column(table, "close")
        table, stated, chosen = (
            wide,
            stated if len(named) == 1 else None,
            chosen | {"date": "1", "ticker": "2"},
        )
    elif {"T", "t"} <= set(table.header):
        chosen = {"ticker": "T", "date": "t"} | chosen  # Polygon tells them apart by case alone.
    elif "close" not in chosen:
        table = _closes_among_fields(table)
    table.roles |= find_columns(table, PRICES, chosen)
    if not table.header[0].strip():
        table.roles.setdefault("date", table.columns[0])
    # Bloomberg's query language calls the security `ID`, which elsewhere is a row's number.
    for column in table.columns:
        if column.name == "ID" and matches(table.first[column].text[:1], " (Equity|Index)$").any():
            table.roles.setdefault("ticker", column)
    require(table, "date")
    require(table, "close", "adj_close")
    return _parts(table, Tickers(table, stated, in_name))


def _closes_among_fields(table: Table) -> Table:
    """Bloomberg's long form has a row for each field, and one column for all their values."""
    named = {plain_name(column.name): column for column in table.columns}
    if not {"field", "value"} <= set(named):
        return table

    def closes(batch: Batch) -> Batch:
        fields, of_row = batch[named["field"]].distinct
        is_close = [plain_name(field) in names_in(PRICES["close"]) for field in fields]
        return batch.filter(np.array(is_close, bool)[of_row])

    return table.map(closes, ["close" if each == named["value"] else each.name for each in table.columns])


def _parts(table: Table, tickers: Tickers) -> Iterator[pa.Table]:
    """With a vendor's cumulative `divisor`, adj_close = close / divisor."""
    dates, numbers = Dates(table), Numbers(table, "close", "adj_close")
    shared = _shared_tickers(table) if "class" in table.roles else []
    for batch in table.scan():
        moments = dates.read(batch)
        close, adj_close = _prices(numbers, batch["close"]), _prices(numbers, batch["adj_close"])
        if "divisor" in table.roles and "adj_close" not in table.roles:
            divisor = numbers.read(batch["divisor"])
            adj_close = close / np.where(divisor > 0, divisor, np.nan)
        is_unpriced, written = np.isnan(close) & np.isnan(adj_close), batch["ticker"]
        batch["date"].leave_out(
            np.isnat(moments.clock) & ~is_unpriced, "is not a date, yet the row has a price."
        )
        # Around a listing, CRSP has rows with neither a price nor a ticker.
        if not tickers.default and is_unpriced.any():
            written.leave_out(is_unpriced & is_among(written.text, [""]), "is blank.", is_gap=True)
        split, ticker = _splits(numbers, batch["split"]), tickers.one_a_row(written)
        if shared:
            with_class = pc.utf8_rtrim(pc.binary_join_element_wise(ticker, batch["class"].text, "-"), "-")
            ticker = pc.if_else(is_among(written.text, shared), with_class, ticker)
        fields = [ticker, _trading_days(moments, ticker, dates.zone), close, adj_close, split, batch.rows]
        part = pa.table([pa.array(field, from_pandas=True) for field in fields], schema=SCHEMA)
        _leave_out_rival_spellings(written, part)
        yield part if batch.is_readable.all() else part.filter(batch.is_readable)


def _leave_out_rival_spellings(cells: Cells, part: pa.Table) -> None:
    """Two spellings of a stock that differ on a close are two sources. The first is kept, unmixed."""
    spellings, of_row = cells.distinct
    first_of: dict[str, int] = {}
    for number, spelling in enumerate(spellings):
        first = first_of.setdefault(canonical_ticker(spelling), number)
        if spelling == spellings[first]:
            continue
        ours, theirs = (part.filter(of_row == each).select(["date", "close"]) for each in (first, number))
        both = ours.join(theirs, "date", join_type="inner", right_suffix="_other")
        if len(both.filter(pc.field("close") != pc.field("close_other"))):
            problem = f"is {spellings[first]!r} with other closes. If these are right, import them alone."
            cells.leave_out(of_row == number, problem, is_gap=True)


def _shared_tickers(table: Table) -> list[str]:
    """CRSP gives BRK to both BRK-A and BRK-B, and the share class in a column of its own."""
    roles = ["ticker", "date", "class"]
    batches = [table.first, *(each.filter(matches(each["class"].text, ".")) for each in table.batches())]
    rows = pa.concat_tables(pa.table([each[role].text for role in roles], roles) for each in batches)
    days = rows.group_by(roles[:2]).aggregate([("class", "count_distinct")])
    return days.filter(pc.field("class_count_distinct") > 1)["ticker"].unique().to_pylist()


def _prices(numbers: Numbers, cells: Cells) -> np.ndarray:
    prices = numbers.read(cells)
    if plain_name(cells.name) in SIGNED_CLOSES:
        return np.where(prices == 0, np.nan, abs(prices))
    cells.leave_out(prices <= 0, "is not a positive price. Check --column close=NAME.")
    return prices


def _splits(numbers: Numbers, cells: Cells) -> np.ndarray:
    """New shares for each old one, from `2` or `2:1`. NaN on other days, which files mark with 0 or 1."""
    if cells.values.null_count == len(cells.values):
        return np.full(len(cells.values), np.nan)
    sides = pc.extract_regex(cells.text, r"^(?P<new>[1-9]\d*) ?(?::|/|-?for-?) ?(?P<old>[1-9]\d*)$")
    new, old = (side.cast(pa.float64()).to_numpy(zero_copy_only=False) for side in sides.flatten())
    plain = numbers.read(cells.holding(pc.if_else(sides.is_valid(), None, cells.values)))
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
