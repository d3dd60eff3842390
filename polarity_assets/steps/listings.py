"""Settles each stock's exchange, and stores the trading days of those exchanges."""

import json
from datetime import date

from duckdb import DuckDBPyConnection

from polarity_assets.sources.exchanges import UNITED_STATES, exchange_of, is_index
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import fingerprint
from polarity_assets.warehouse.sql import insert_rows, run_model, single_row, stage_model


def settled_exchanges(con: DuckDBPyConnection) -> dict[str, str | None]:
    """Each stock's stated exchange, or else its ticker's. None where that would be a guess."""
    abroad = {ticker for (ticker,) in run_model(con, "evidence/not_on_new_york_days").fetchall()}
    exchanges = {}
    for ticker, stated in run_model(con, "evidence/known_stocks").select("ticker, exchange").fetchall():
        guess = exchange_of(ticker)
        exchanges[ticker] = stated or (None if guess == UNITED_STATES and ticker in abroad else guess)
    return exchanges


def refresh_listings(con: DuckDBPyConnection) -> None:
    stage_model(con, "evidence/known_stocks", "known")
    exchanges = settled_exchanges(con)
    settled = [
        {"ticker": ticker, "exchange": exchange, "is_index": is_index(ticker)}
        for ticker, exchange in exchanges.items()
    ]
    first, last = single_row(con.execute("SELECT min(published_on), max(published_on) FROM news"))
    with transaction(con):
        con.execute("DELETE FROM listings")
        # As JSON, since a list or a table would have to wait for pandas to load.
        con.execute(
            """INSERT INTO listings BY NAME
            SELECT name, aliases, settled.* FROM known
            INNER JOIN unnest(?::JSON::STRUCT(ticker TEXT, exchange TEXT, is_index BOOL)[]) AS each(settled)
                ON known.ticker = settled.ticker""",
            [json.dumps(settled)],
        )
        for exchange in sorted(set(filter(None, exchanges.values()))) if first else ():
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
