"""Settles each stock's exchange, and stores the trading days of those exchanges."""

from datetime import date

from duckdb import DuckDBPyConnection

from polarity_assets.pipeline.fingerprints import fingerprint
from polarity_assets.sources.exchanges import exchange_of, is_index
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.sql import insert_rows, run_model, single_row


def refresh_listings(con: DuckDBPyConnection) -> None:
    import pyarrow as pa

    stocks = run_model(con, "known_stocks").to_arrow_table()
    tickers = stocks["ticker"].to_pylist()
    stated = stocks["exchange"].to_pylist()
    exchanges = [exchange or exchange_of(ticker) for ticker, exchange in zip(tickers, stated, strict=True)]
    settled = (
        stocks.drop_columns("exchange")
        .append_column("exchange", pa.array(exchanges, pa.string()))
        .append_column("is_index", pa.array(map(is_index, tickers), pa.bool_()))
    )
    first, last = single_row(con.execute("SELECT min(published_on), max(published_on) FROM news"))
    with transaction(con):
        con.execute("DELETE FROM listings")
        insert_rows(con, "listings", settled)
        for exchange in sorted(set(filter(None, exchanges))) if first else ():
            # Whole years, with room for trailing volatility, so that a calendar is seldom built again.
            _store_sessions(con, exchange, date(first.year - 2, 1, 1), date(last.year + 1, 12, 31))


def _store_sessions(con: DuckDBPyConnection, exchange: str, start: date, end: date) -> None:
    key = {"exchange": exchange, "inputs": fingerprint(start, end)}
    made = "FROM partitions WHERE asset = 'sessions' AND ticker = $exchange"
    if con.execute(f"{made} AND inputs = $inputs", key).fetchall():
        return
    import exchange_calendars
    import pandas as pd

    # Only a calendar's class knows the years that it covers, and only the dispatcher knows the class.
    calendar_class = exchange_calendars.calendar_utils.global_calendar_dispatcher._calendar_factories[
        exchange
    ]
    first = max(pd.Timestamp(start), calendar_class.bound_min() or pd.Timestamp.min)
    last = min(pd.Timestamp(end), calendar_class.bound_max() or pd.Timestamp.max)
    con.execute("DELETE FROM sessions WHERE exchange = ?", [exchange])
    if first < last:
        calendar = calendar_class(start=first, end=last)
        days = calendar.sessions
        midnights = days.tz_localize(calendar.tz, nonexistent="shift_forward", ambiguous=True)
        sessions = {
            "exchange": exchange,
            "date": days,
            "number": range(len(days)),
            "closes_at": calendar.closes.dt.tz_convert(None).to_numpy(),
            "starts_at": midnights.tz_convert(None),
        }
        insert_rows(con, "sessions", pd.DataFrame(sessions))
    con.execute(f"DELETE {made}", {"exchange": exchange})
    con.execute("INSERT INTO partitions VALUES ('sessions', '', $exchange, $inputs, $inputs, 0)", key)
