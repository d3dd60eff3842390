"""Polls a feed: asks only for what changed, and notices when the feed overflowed between two polls."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import urlencode

from polarity_assets.sources.feed_items import parse_feed
from polarity_assets.sources.fetched import Bookmark, Fetched, Item
from polarity_assets.sources.universes import Stock
from polarity_assets.sources.web import WebSession, body_of
from polarity_assets.spellings import canonical_ticker
from polarity_assets.text.companies import company_names, mentions

YAHOO_CAPACITY = 20

Assign = Callable[[Item], list[tuple[str, Item]]]
"""Gives an item to the stocks that it is about."""


@dataclass(frozen=True)
class Feed:
    name: str
    url: str = field(repr=False)
    assign: Assign
    capacity: int = 10
    """With fewer items than this, the feed is not taken to have dropped any."""
    audience: str = ""
    """What `assign` depends on. When it changes, the feed is read again even if the feed has not."""


def all_for(ticker: str) -> Assign:
    return lambda item: [(ticker, item)]


def with_query(address: str, **query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{urlencode(query)}"


def yahoo_feed(address: str, stock: Stock) -> Feed:
    def unless_broker(item: Item) -> list[tuple[str, Item]]:
        # Yahoo also files a bank's ratings of other companies under the bank.
        found = mentions(item.title, company_names(stock.name, stock.aliases, stock.ticker))
        return [] if found and not any(mention.is_subject for mention in found) else [(stock.ticker, item)]

    url = with_query(address, s=canonical_ticker(stock.ticker), region="US", lang="en-US")
    return Feed("Yahoo Finance", url, unless_broker, YAHOO_CAPACITY)


def poll(session: WebSession, feed: Feed, bookmark: Bookmark) -> Iterator[Fetched]:
    request = hashlib.sha256(f"{feed.url} {feed.audience}".encode()).hexdigest()[:16]
    conditions = bookmark["conditions"] if bookmark.get("request") == request else {}
    response = session.get(feed.url, headers=conditions)
    if response.status_code == 304:
        yield Fetched()
        return
    parsed = parse_feed(body_of(response), feed.name)
    moments = [item.moment for item in parsed.items]
    seen_until = [datetime.fromisoformat(bookmark["newest"])] if bookmark.get("newest") else []
    overflowed = parsed.entries >= feed.capacity and moments and seen_until and min(moments) > seen_until[0]
    headers = response.headers
    validators = {"If-None-Match": headers.get("ETag"), "If-Modified-Since": headers.get("Last-Modified")}
    yield Fetched(
        news=[pair for item in parsed.items for pair in feed.assign(item)],
        bookmark={
            "request": request,
            "conditions": {name: value for name, value in validators.items() if value and value.isascii()},
            "newest": max(moments + seen_until).isoformat() if moments or seen_until else None,
        },
        gap=(seen_until[0], min(moments)) if overflowed else None,
        note=parsed.note,
        shape=parsed.shape,
    )
