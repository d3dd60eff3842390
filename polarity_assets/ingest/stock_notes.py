"""Sentences on the stocks' exchanges and on news without prices, which an import and a build both print."""

from collections import Counter
from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection

from polarity_assets.sources.exchanges import exchange_of, exchange_title
from polarity_assets.steps.listings import settled_exchanges
from polarity_assets.warehouse.sql import run_model, single_row

_ANSWER = (
    "Until you say, its news is not learned from. Give `polarity import stocks` a file with the columns "
    "ticker and exchange, where an exchange is a name or a code such as London, XETR, XHKG or NYSE."
)


def exchange_notes(con: DuckDBPyConnection, tickers: Collection[str] | None = None) -> list[str]:
    """The exchanges of some stocks or of all, and a question about those that have none."""
    exchanges = settled_exchanges(con)
    if tickers is not None:
        exchanges = {ticker: exchanges[ticker] for ticker in tickers if ticker in exchanges}
    counts = Counter(filter(None, exchanges.values())).most_common()
    notes = []
    if counts:
        notes.append(f"Exchanges: {', '.join(f'{n:,} in {exchange_title(name)}' for name, n in counts)}.")
    unknown = [ticker for ticker, exchange in exchanges.items() if not exchange]
    causes = {
        "The ticker names no known exchange, and cannot be a US one.": [
            t for t in unknown if not exchange_of(t)
        ],
        "The prices do not follow New York's trading days.": [t for t in unknown if exchange_of(t)],
    }
    for cause, stocks in causes.items():
        if stocks:
            subject = stocks[0] if len(stocks) == 1 else f"each of {len(stocks):,} stocks ({listed(stocks)})"
            notes.append(f"Which exchange is {subject} on? {cause} {_ANSWER}")
    return notes


def price_notes(con: DuckDBPyConnection) -> list[str]:
    """How much of the home's news has no prices."""
    items, unpriced, tickers, outside = single_row(run_model(con, "status/news_without_prices"))
    parts = [
        unpriced and f"{unpriced:,} about stocks with none ({listed(tickers)})",
        outside and f"{outside:,} dated outside their stock's prices",
    ]
    if not unpriced + outside:
        return []
    return [
        f"No prices for {unpriced + outside:,} of {items:,} news items: {'; '.join(filter(None, parts))}."
    ]


def listed(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")
