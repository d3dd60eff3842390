"""Keeps each stock under one ticker in the store, whichever way it is spelled."""

from collections import defaultdict

from duckdb import DuckDBPyConnection

from polarity_assets.spellings import canonical_ticker, identities, identity
from polarity_assets.warehouse.sql import run_model
from polarity_assets.warehouse.tables import inputs


class StoredSpellings:
    """The home's tickers, by identity. A home from before spellings were read keeps its own."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        rows = run_model(con, "loading/stored_tickers").fetchall()
        self.with_prices = {ticker for ticker, _, has_prices in rows if has_prices}
        self.groups: dict[str, list[str]] = defaultdict(list)
        """Each identity's stored spellings, the one to keep first."""
        for ticker, exchange, _ in sorted(rows, key=lambda row: (row[0] != canonical_ticker(row[0]), row[0])):
            for each in identities(ticker, exchange):
                self.groups[each].append(ticker)

    def holds(self, spelling: str) -> bool:
        return identity(spelling) in self.groups

    def ticker_for(self, spelling: str, exchange: str | None = None) -> str:
        """The ticker to store a spelling's rows under. A new stock is remembered."""
        if (as_written := spelling.strip().upper()) in self.with_prices:
            return as_written
        own, *stated = identities(spelling, exchange)
        key = next((each for each in (own, *stated) if each in self.groups), own)
        group = self.groups.setdefault(key, [canonical_ticker(spelling)])
        return next((ticker for ticker in group if ticker in self.with_prices), group[0])


def stored_ticker(con: DuckDBPyConnection, spelling: str) -> str:
    """The home's ticker for one that a user has typed."""
    return StoredSpellings(con).ticker_for(spelling)


def merge_spellings(con: DuckDBPyConnection) -> None:
    """Moves a stock's rows to one of its spellings, so that its news meets its prices.

    No row is lost. One whose key is taken stays where it is, and two series of prices stay two stocks.
    """
    spellings = StoredSpellings(con)
    for kept, *others in spellings.groups.values():
        for other in others:
            if {kept, other} <= spellings.with_prices:
                continue
            if other in spellings.with_prices:
                spellings.with_prices.add(kept)
            _move_rows(con, other, kept)


def _move_rows(con: DuckDBPyConnection, old: str, new: str) -> None:
    names = {"old": old, "new": new}
    con.execute(
        """UPDATE stocks
        SET name = coalesce(stocks.name, other.name), exchange = coalesce(stocks.exchange, other.exchange)
        FROM stocks AS other WHERE stocks.ticker = $new AND other.ticker = $old""",
        names,
    )
    for table in inputs.TABLES:
        if "ticker" in table.key:
            same_key = "".join(f" AND taken.{c} = {table.name}.{c}" for c in table.key if c != "ticker")
            con.execute(
                f"""UPDATE {table.name} SET ticker = $new
                WHERE ticker = $old
                    AND NOT EXISTS (FROM {table.name} AS taken WHERE taken.ticker = $new{same_key})""",
                names,
            )
