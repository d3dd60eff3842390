"""The Arrow tables in which every source hands over news, prices and stocks."""

import re

import pyarrow as pa

NEWS_SCHEMA = pa.schema(
    [
        ("ticker", pa.string()),
        ("published_on", pa.date32()),  # The UTC date, if the item is timed.
        ("published_at", pa.timestamp("us")),  # In UTC. Null where only the date is known.
        ("title", pa.string()),
        ("body", pa.string()),
        ("link", pa.string()),
        ("source", pa.string()),
    ]
)
PRICES_SCHEMA = pa.schema(
    [
        ("ticker", pa.string()),
        ("date", pa.date32()),
        ("close", pa.float64()),
        ("adj_close", pa.float64()),  # Null where the source has raw closes alone.
    ]
)
STOCKS_SCHEMA = pa.schema(
    [
        ("ticker", pa.string()),
        ("name", pa.string()),
        ("aliases", pa.list_(pa.string())),
        ("exchange", pa.string()),
    ]
)

MAX_TICKER_LENGTH = 40
# A ticker is part of a Dagster partition key, which cannot hold these. Braces are left over from JSON.
_NOT_IN_TICKERS = re.compile(r'[|,\[\]{}"\x00-\x1f\x7f-\x9f]|\.\.\.')


def ticker_problem(ticker: str) -> str | None:
    """Why this cannot be a ticker, as the rest of a sentence that starts with it. None if it can."""
    if not ticker.strip():
        return "is blank"
    if len(ticker) > MAX_TICKER_LENGTH:
        return f"is longer than {MAX_TICKER_LENGTH} characters"
    if found := _NOT_IN_TICKERS.search(ticker.strip()):
        return f"holds {found[0]!r}, which a ticker cannot"
    return None
