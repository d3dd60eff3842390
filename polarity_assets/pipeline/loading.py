"""Writes news, prices and stocks to the store, inside the caller's transaction.

An import passes its `import_id`, under which what it changed and left out is kept. What comes without
one, as a harvest does, is never taken away by undoing an import.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.pipeline.splicing import FLOAT_NOISE, Series, splice
from polarity_assets.sources.records import ticker_problem
from polarity_assets.warehouse.sql import model_sql, run_model, single_row, single_value, stage_model

_WHITE_SPACE = " \t\n\r\f\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


class Stored(NamedTuple):
    added: int
    changed: int
    left_out: dict[str, int]
    """Rows by reason. A row that the store already held is none of the three."""


def store_news(
    con: DuckDBPyConnection, table: pa.Table | Iterable[pa.Table], import_id: int | None = None
) -> Stored:
    """Adds the items that are new. A large corpus can come as a series of tables."""
    con.execute("CREATE OR REPLACE TEMP TABLE offered_rows (ticker VARCHAR, row_id UBIGINT, reason VARCHAR)")
    added = changed = 0
    for part in [table] if isinstance(table, pa.Table) else table:
        with _visible_as(con, "offered_news", part):
            parameters = {"white_space": _WHITE_SPACE, "latest_date": _latest_date()}
            stage_model(con, "loading/screened_news", "screened_news", **parameters)
        _check_tickers(con, "screened_news WHERE reason IS NULL")
        con.execute("INSERT INTO offered_rows SELECT ticker, item_id, reason FROM screened_news")
        stage_model(con, "loading/changed_news", "changed_news")
        if import_id is None:
            con.execute(
                "DELETE FROM news_undo WHERE (ticker, item_id) IN (SELECT ticker, item_id FROM screened_news)"
            )
        new, different = _apply_news(con, import_id)
        added, changed = added + new, changed + different
    return Stored(added, changed, _left_out(con, "news", import_id))


def store_prices(con: DuckDBPyConnection, table: pa.Table, import_id: int | None = None) -> Stored:
    """Adds new days and corrects stored ones. All of a stock's rows must come from one export or fetch."""
    with _visible_as(con, "offered_prices", table):
        stage_model(con, "loading/screened_prices", "screened_prices", latest_date=_latest_date())
    _check_tickers(con, "screened_prices")
    _check_prices(con)
    con.execute("""
        CREATE OR REPLACE TEMP TABLE offered_rows AS
        SELECT ticker, coalesce(year(date) * 10000 + month(date) * 100 + day(date), 0) AS row_id, reason
        FROM screened_prices;
        CREATE OR REPLACE TEMP TABLE distinct_prices AS
        SELECT ticker, date, min(close) AS close, min(adj_close) AS adj_close, is_adjusted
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
    with _visible_as(con, "offered_stocks", table):
        _check_tickers(con, "offered_stocks")
        stage_model(con, "loading/changed_stocks", "changed_stocks")
        if import_id is None:
            con.execute(
                "DELETE FROM stocks_undo WHERE ticker IN (SELECT upper(trim(ticker)) FROM offered_stocks)"
            )
    counts = _keep_for_undo(con, "stocks", "ticker", "name, aliases, exchange", import_id)
    con.execute("""
        DELETE FROM stocks WHERE ticker IN (SELECT ticker FROM changed_stocks);
        INSERT INTO stocks BY NAME SELECT * EXCLUDE (was_new) FROM changed_stocks
    """)
    return Stored(*counts, {})


def merge_distinct_prices(con: DuckDBPyConnection, import_id: int | None) -> tuple[int, int]:
    """Splices the temporary table distinct_prices into prices. Returns the days added and changed."""
    con.execute("""
        CREATE OR REPLACE TEMP TABLE changed_prices AS
        SELECT *, true AS was_new FROM distinct_prices ANTI JOIN prices USING (ticker)
    """)
    aligned = con.sql(model_sql("loading/aligned_prices")).to_arrow_table()
    if aligned.num_rows:
        with _visible_as(con, "spliced", _spliced_changes(aligned)):
            con.execute("INSERT INTO changed_prices BY NAME FROM spliced")
    counts = _keep_for_undo(con, "prices", "ticker, date", "close, adj_close, is_adjusted", import_id)
    con.execute("""
        DELETE FROM prices
        WHERE (ticker, date) IN (SELECT ticker, date FROM changed_prices WHERE NOT was_new);
        INSERT INTO prices BY NAME
        SELECT strftime(date, '%Y-%m') AS month, * EXCLUDE (was_new) FROM changed_prices ORDER BY ticker, date
    """)
    return counts


def _spliced_changes(aligned: pa.Table) -> pa.Table:
    stored, offered = (
        Series(*(aligned[f"{side}_{name}"].to_numpy() for name in Series._fields))
        for side in ("stored", "offered")
    )
    stock = aligned["ticker"].combine_chunks().dictionary_encode().indices.to_numpy()
    bounds = np.flatnonzero(np.diff(stock, prepend=-1, append=-1))
    pieces = [
        splice(*(Series(*(values[start:stop] for values in side)) for side in (stored, offered)))
        for start, stop in pairwise(bounds)
    ]
    merged = Series(*map(np.concatenate, zip(*pieces, strict=True)))
    differs = np.any([new != old for new, old in zip(merged, stored, strict=True)], axis=0)
    keys = {"ticker": aligned["ticker"], "date": aligned["date"], "was_new": np.isnan(stored.close)}
    return pa.table(keys | merged._asdict()).filter(differs)


def _apply_news(con: DuckDBPyConnection, import_id: int | None) -> tuple[int, int]:
    counts = _keep_for_undo(con, "news", "ticker, item_id", "title, body, link, source", import_id)
    con.execute("""
        UPDATE news SET title = copy.title, body = copy.body, link = copy.link, source = copy.source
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


def _keep_for_undo(
    con: DuckDBPyConnection, table: str, key: str, values: str, import_id: int | None
) -> tuple[int, int]:
    """Notes what changed_TABLE is about to add and replace, and counts both."""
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
        raise PolarityError(f"{ticker} has {problem} on {day}. Correct its prices and try again.")


def _latest_date() -> date:
    """Tomorrow in UTC is already today in Asia."""
    return datetime.now(UTC).date() + timedelta(days=1)


@contextmanager
def _visible_as(con: DuckDBPyConnection, name: str, table: pa.Table) -> Iterator[None]:
    con.register(name, table)
    yield
    con.unregister(name)
