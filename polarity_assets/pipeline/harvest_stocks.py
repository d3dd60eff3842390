"""The stocks that a home harvests."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.pipeline.loading import store_stocks
from polarity_assets.settings.model import Settings
from polarity_assets.settings.sources import StockEntry
from polarity_assets.sources.exchanges import calendar_name
from polarity_assets.sources.records import STOCKS_SCHEMA
from polarity_assets.sources.universes import UNIVERSES, Stock


def store_configured_stocks(con: DuckDBPyConnection, settings: Settings) -> None:
    """Stores the stocks that polarity.toml names. A universe never overwrites what the user stated."""
    sources = settings.sources
    known = {stock.ticker for stock in _stored(con)}
    members = UNIVERSES[sources.universe].stocks if sources.universe else ()
    implied = [*members, *(Stock(feed.ticker) for feed in sources.feeds if feed.ticker)]
    for stocks in ([stock for stock in implied if stock.ticker not in known], map(_stock, sources.stocks)):
        if rows := [stock._asdict() for stock in stocks]:
            store_stocks(con, pa.Table.from_pylist(rows, STOCKS_SCHEMA))


def harvested_stocks(con: DuckDBPyConnection, settings: Settings) -> list[Stock]:
    return [stock for stock in _stored(con) if stock.ticker not in settings.sources.exclude]


def _stored(con: DuckDBPyConnection) -> list[Stock]:
    rows = con.execute("SELECT ticker, name, aliases, exchange FROM stocks ORDER BY ticker").fetchall()
    return [Stock(ticker, name, tuple(aliases), exchange) for ticker, name, aliases, exchange in rows]


def _stock(entry: StockEntry) -> Stock:
    exchange = calendar_name(entry.exchange) if entry.exchange else None
    if entry.exchange and not exchange:
        raise PolarityError(
            f"polarity.toml puts {entry.ticker} on {entry.exchange!r}, which is not a known exchange. "
            "Use a code such as XETR or XNYS, or leave it out."
        )
    return Stock(entry.ticker, entry.name or None, tuple(entry.aliases), exchange)
