"""Writes news, prices and stocks to the store, inside the caller's transaction.

An import passes its `import_id`, under which what it changed and left out is kept. What comes without
one, as a harvest does, is never taken away by undoing an import.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.ingest.placeholder_times import date_timed_twins, only_dated
from polarity_assets.ingest.splicing import FLOAT_NOISE, spliced_changes
from polarity_assets.sources.records import ticker_problem
from polarity_assets.warehouse.lending import lent
from polarity_assets.warehouse.sql import (
    model_sql,
    registered,
    run_model,
    single_row,
    single_value,
    stage_model,
)
from polarity_assets.warehouse.stored_spellings import StoredSpellings

UNDONE_COLUMNS = {
    "news": ("ticker, item_id", "title, body, link, source, extra"),
    "prices": ("ticker, date", "close, adj_close, is_adjusted, split, is_seam"),
    "stocks": ("ticker", "name, aliases, exchange, extra"),
}
"""For each table, its key and the values that an import may replace."""

# Each store_ function lists here every row that it was given, for its caller to describe.
_NO_OFFERED_ROWS = (
    "CREATE OR REPLACE TEMP TABLE offered_rows (ticker VARCHAR, row_id UBIGINT, date DATE, reason VARCHAR)"
)
_EXTRA = pa.map_(pa.string(), pa.string())


class Stored(NamedTuple):
    added: int
    changed: int
    left_out: dict[str, int]
    """Rows by reason. A row that the store already held is none of the three."""


class PriceError(PolarityError):
    def __init__(self, ticker: str, day: date, problem: str) -> None:
        self.ticker, self.day, self.cause = ticker, day, f"{ticker} has {problem} on {day}"
        super().__init__(f"{self.cause}. Correct its prices and try again.")


def store_news(
    con: DuckDBPyConnection, table: pa.Table | Iterable[pa.Table], import_id: int | None = None
) -> Stored:
    """Adds the items that are new. A large corpus can come as a series of tables."""
    con.execute(_NO_OFFERED_ROWS)
    spellings, added, changed = StoredSpellings(con), 0, 0
    for part in [table] if isinstance(table, pa.Table) else table:
        new, different = _store_part_of_news(con, with_stored_tickers(part, spellings), import_id)
        added, changed = added + new, changed + different
    return Stored(added, changed, _left_out(con, "news", import_id))


def store_prices(con: DuckDBPyConnection, table: pa.Table, import_id: int | None = None) -> Stored:
    """Adds new days and corrects stored ones. All of a stock's rows must come from one export or fetch."""
    table = with_stored_tickers(table, StoredSpellings(con))
    with registered(con, "offered_prices", _with_optional(table, split=pa.float64(), is_seam=pa.bool_())):
        stage_model(con, "loading/screened_prices", "screened_prices", latest_date=_latest_date())
    _check_tickers(con, "screened_prices")
    _check_prices(con)
    con.execute(_NO_OFFERED_ROWS)
    con.execute("""
        INSERT INTO offered_rows
        SELECT ticker, coalesce(year(date) * 10000 + month(date) * 100 + day(date), 0), date, reason
        FROM screened_prices;
        CREATE OR REPLACE TEMP TABLE distinct_prices AS
        SELECT
            ticker, date, min(close) AS close, min(adj_close) AS adj_close, is_adjusted,
            min(split) AS split, bool_or(is_seam) AS is_seam
        FROM screened_prices WHERE reason IS NULL GROUP BY ALL
    """)
    if import_id is None:
        con.execute("""
            DELETE FROM harvested_prices WHERE (ticker, date) IN (SELECT ticker, date FROM distinct_prices);
            INSERT INTO harvested_prices
            SELECT ticker, date, (SELECT max(import_id) FROM imports WHERE kind = 'prices')
            FROM distinct_prices SEMI JOIN prices_undo USING (ticker)
        """)
    return Stored(*merge_distinct_prices(con, import_id), _left_out(con, "prices", import_id))


def store_stocks(con: DuckDBPyConnection, table: pa.Table, import_id: int | None = None) -> Stored:
    """Adds stocks, and replaces what is stated about known ones."""
    spellings = StoredSpellings(con)
    stated = zip(table["ticker"].to_pylist(), table["exchange"].to_pylist(), strict=True)
    tickers = [spellings.ticker_for(ticker or "", exchange) for ticker, exchange in stated]
    table = table.drop_columns("ticker").append_column("ticker", pa.array(tickers, pa.string()))
    with registered(con, "offered_stocks", _with_optional(table, extra=_EXTRA)):
        _check_tickers(con, "offered_stocks")
        stage_model(con, "loading/changed_stocks", "changed_stocks")
        con.execute(_NO_OFFERED_ROWS)
        con.execute("INSERT INTO offered_rows (ticker, row_id) SELECT ticker, 0 FROM offered_stocks")
    if import_id is None:
        con.execute("DELETE FROM stocks_undo WHERE ticker IN (SELECT ticker FROM offered_rows)")
    counts = _keep_for_undo(con, "stocks", import_id)
    con.execute("""
        DELETE FROM stocks WHERE ticker IN (SELECT ticker FROM changed_stocks);
        INSERT INTO stocks BY NAME SELECT * EXCLUDE (was_new) FROM changed_stocks
    """)
    return Stored(*counts, _left_out(con, "stocks", import_id))


def with_stored_tickers(table: pa.Table, spellings: StoredSpellings) -> pa.Table:
    """The table with each ticker spelled as the store spells that stock."""
    written = pc.unique(table["ticker"])
    stored = pa.array([spellings.ticker_for(each or "") for each in written.to_pylist()], pa.string())
    if stored.equals(written):
        return table
    tickers = stored.take(pc.index_in(table["ticker"], written, skip_nulls=False))
    return table.set_column(table.column_names.index("ticker"), "ticker", tickers)


def merge_distinct_prices(con: DuckDBPyConnection, import_id: int | None) -> tuple[int, int]:
    """Splices the temporary table distinct_prices into prices. Returns the days added and changed."""
    con.execute("""
        CREATE OR REPLACE TEMP TABLE changed_prices AS
        SELECT *, true AS was_new FROM distinct_prices ANTI JOIN prices USING (ticker)
    """)
    aligned = con.sql(model_sql("loading/aligned_prices")).to_arrow_table()
    if aligned.num_rows:
        with registered(con, "spliced", spliced_changes(aligned)):
            con.execute("INSERT INTO changed_prices BY NAME FROM spliced")
    counts = _keep_for_undo(con, "prices", import_id)
    con.execute("""
        DELETE FROM prices
        WHERE (ticker, date) IN (SELECT ticker, date FROM changed_prices WHERE NOT was_new);
        INSERT INTO prices BY NAME
        SELECT strftime(date, '%Y-%m') AS month, * EXCLUDE (was_new) FROM changed_prices ORDER BY ticker, date
    """)
    return counts


def _store_part_of_news(con: DuckDBPyConnection, part: pa.Table, import_id: int | None) -> tuple[int, int]:
    with lent(con, "offered_news", _with_optional(part, extra=_EXTRA, placeholder_at=pa.timestamp("us"))):
        screened = run_model(con, "loading/screened_news", latest_date=_latest_date()).to_arrow_table()
    with lent(con, "screened_news", screened):
        _check_tickers(con, "screened_news WHERE reason IS NULL")
        con.execute(
            "INSERT INTO offered_rows SELECT ticker, item_id, published_on, reason FROM screened_news"
        )
        if has_placeholders := screened["placeholder_id"].null_count < len(screened):
            date_timed_twins(con)
        is_offered = "(ticker, item_id) IN (SELECT ticker, item_id FROM screened_news)"
        if import_id is None:
            con.execute(f"DELETE FROM news_undo WHERE {is_offered}")
        first, last = single_row(con.execute(f"SELECT min(rowid), max(rowid) FROM news WHERE {is_offered}"))
        changed = run_model(con, "loading/changed_news", first_row=first, last_row=last).to_arrow_table()
    with lent(con, "changed_news", changed):
        new, different = _apply_news(con, import_id)
        return new, different + (only_dated(con) if has_placeholders else 0)


def _apply_news(con: DuckDBPyConnection, import_id: int | None) -> tuple[int, int]:
    counts = _keep_for_undo(con, "news", import_id)
    con.execute("""
        UPDATE news
        SET title = copy.title, body = copy.body, link = copy.link, source = copy.source, extra = copy.extra
        FROM changed_news AS copy
        WHERE NOT copy.was_new AND news.ticker = copy.ticker AND news.item_id = copy.item_id;
        INSERT INTO news BY NAME
        SELECT
            * EXCLUDE (was_new),
            strftime(published_on, '%Y-%m') AS month,
            if(published_at IS NULL, 'date', 'time') AS time_precision,
            timezone('UTC', now()) AS first_seen
        FROM changed_news WHERE was_new
    """)
    return counts


def _with_optional(table: pa.Table, **types: pa.DataType) -> pa.Table:
    """With nulls for the columns that only some sources have."""
    for name in types.keys() - table.column_names:
        table = table.append_column(name, pa.nulls(len(table), types[name]))
    return table


def _keep_for_undo(con: DuckDBPyConnection, table: str, import_id: int | None) -> tuple[int, int]:
    """Notes what changed_TABLE is about to add and replace, and counts both."""
    key, values = UNDONE_COLUMNS[table]
    if import_id is not None:
        con.execute(
            f"""
            INSERT INTO {table}_undo BY NAME
            SELECT $1 AS import_id, {key}, was_new FROM changed_{table} WHERE was_new
            UNION ALL BY NAME
            SELECT $1 AS import_id, {key}, false AS was_new, {values}
            FROM {table}
            SEMI JOIN (FROM changed_{table} WHERE NOT was_new) USING ({key})
            ANTI JOIN (FROM {table}_undo WHERE import_id = $1) USING ({key})
            """,
            [import_id],
        )
    return single_row(
        con.execute(f"SELECT count() FILTER (was_new), count() FILTER (NOT was_new) FROM changed_{table}")
    )


def _left_out(con: DuckDBPyConnection, kind: str, import_id: int | None) -> dict[str, int]:
    stage_model(con, "loading/rows_not_stored", "rows_not_stored")
    if import_id is not None:
        con.execute("INSERT INTO left_out_rows SELECT ?, ?, * FROM rows_not_stored", [import_id, kind])
    return dict(
        con.execute("SELECT reason, sum(copies) FROM rows_not_stored GROUP BY 1 ORDER BY 1").fetchall()
    )


def _check_tickers(con: DuckDBPyConnection, rows: str) -> None:
    for ticker in single_value(con.execute(f"SELECT list(DISTINCT coalesce(ticker, '')) FROM {rows}")) or []:
        if problem := ticker_problem(ticker):
            raise PolarityError(f"The ticker {ticker[:60]!r} {problem}. Correct it and try again.")


def _check_prices(con: DuckDBPyConnection) -> None:
    for ticker, day, problem in run_model(con, "loading/impossible_prices", noise=FLOAT_NOISE).fetchall():
        raise PriceError(ticker, day, problem)


def _latest_date() -> date:
    """Tomorrow in UTC is already today in Asia."""
    return datetime.now(UTC).date() + timedelta(days=1)
