"""Small tables for given/expect tests."""

from datetime import date, datetime

import pyarrow as pa

from polarity_assets.ingest.loading import store_news, store_prices, store_stocks
from polarity_assets.sources.records import NEWS_SCHEMA, PRICES_SCHEMA, STOCKS_SCHEMA
from polarity_assets.warehouse.sql import insert_rows, run_model


def given(con, table, columns, *rows, **constants):
    """Adds rows. `columns` is their names with spaces between; `constants` are the same in every row."""
    records = [dict(zip(columns.split(), row, strict=True)) | constants for row in rows]
    insert_rows(con, table, pa.Table.from_pylist(records))


def rows_of(con, model, columns="*", **parameters):
    """Some columns of a model, sorted."""
    return run_model(con, model, **parameters).select(columns).order("ALL").fetchall()


def given_news(con, *items):
    """Each item is a ticker, an ISO date or UTC time, a title and perhaps a link."""
    rows = [
        {
            "ticker": ticker,
            "published_on": date.fromisoformat(when[:10]),
            "published_at": datetime.fromisoformat(when) if len(when) > 10 else None,
            "title": title,
            "body": "",
            "link": link[0] if link else None,
        }
        for ticker, when, title, *link in items
    ]
    store_news(con, pa.Table.from_pylist(rows, NEWS_SCHEMA))


def given_closes(con, ticker, closes, *, raw=False):
    """`closes` maps ISO dates to adjusted closes, or to raw ones."""
    rows = [
        {
            "ticker": ticker,
            "date": date.fromisoformat(day),
            "close": close,
            "adj_close": None if raw else close,
        }
        for day, close in closes.items()
    ]
    store_prices(con, pa.Table.from_pylist(rows, PRICES_SCHEMA))


def given_stock(con, ticker, name=None, exchange=None):
    row = {"ticker": ticker, "name": name, "aliases": [], "exchange": exchange}
    store_stocks(con, pa.Table.from_pylist([row], STOCKS_SCHEMA))
