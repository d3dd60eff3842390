"""The stocks that a home harvests."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.ingest.loading import store_stocks
from polarity_assets.settings.model import Settings
from polarity_assets.settings.sources import SourcesSettings, StockEntry
from polarity_assets.sources.exchanges import calendar_name
from polarity_assets.sources.records import STOCKS_SCHEMA
from polarity_assets.sources.universes import UNIVERSES, Stock
from polarity_assets.warehouse.stored_spellings import StoredSpellings


def store_configured_stocks(con: DuckDBPyConnection, settings: Settings) -> None:
    """Stores the stocks that polarity.toml names. A universe never overwrites what the user stated."""
    known = {stock.ticker for stock in _stored(con)}
    implied, stated = _configured(as_stored(con, settings.sources))
    for stocks in ([stock for stock in implied if stock.ticker not in known], stated):
        if stocks:
            store_stocks(con, pa.Table.from_pylist([stock._asdict() for stock in stocks], STOCKS_SCHEMA))
    if added := sorted({stock.ticker for stock in implied + stated} - known):
        con.execute("INSERT INTO configured_stocks SELECT unnest(?) EXCEPT FROM configured_stocks", [added])


def harvested_stocks(con: DuckDBPyConnection, sources: SourcesSettings) -> list[Stock]:
    """Those that were imported and those that polarity.toml names now, less those that it excludes."""
    once_named = con.execute("FROM configured_stocks EXCEPT SELECT ticker FROM stocks_undo").fetchall()
    named = {stock.ticker for stocks in _configured(sources) for stock in stocks}
    left_out = {ticker for (ticker,) in once_named if ticker not in named} | set(sources.exclude)
    return [stock for stock in _stored(con) if stock.ticker not in left_out]


def as_stored(con: DuckDBPyConnection, sources: SourcesSettings) -> SourcesSettings:
    """The settings with each ticker spelled as the store spells it."""
    spell = StoredSpellings(con).ticker_for
    stocks, feeds = (
        [entry.model_copy(update={"ticker": entry.ticker and spell(entry.ticker)}) for entry in entries]
        for entries in (sources.stocks, sources.feeds)
    )
    exclude = list(map(spell, sources.exclude))
    return sources.model_copy(update={"stocks": stocks, "feeds": feeds, "exclude": exclude})


def _configured(sources: SourcesSettings) -> tuple[list[Stock], list[Stock]]:
    """The stocks that a universe or a feed implies, and those that are stated."""
    members = UNIVERSES[sources.universe].stocks if sources.universe else ()
    implied = [*members, *(Stock(feed.ticker) for feed in sources.feeds if feed.ticker)]
    return implied, [_stock(entry) for entry in sources.stocks]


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
