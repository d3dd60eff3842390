"""Google News: a search feed per stock, for the latest news and for windows of past days."""

from collections.abc import Iterator
from datetime import time
from functools import partial

from polarity_assets.sources.feed_items import parse_feed
from polarity_assets.sources.feeds import Feed, with_query
from polarity_assets.sources.fetched import Days, Fetched, Item, start_of
from polarity_assets.sources.history import DAY, halves, settled
from polarity_assets.sources.matching import StockMatcher, names_of
from polarity_assets.sources.universes import Stock
from polarity_assets.sources.web import WebSession, body_of

CAPACITY = 100
_PACIFIC_MIDNIGHT = {time(7), time(8)}


def google_feed(address: str, stock: Stock, matcher: StockMatcher, period: str = "when:2d") -> Feed:
    names = " OR ".join(f'"{name.replace(chr(34), " ")}"' for name in names_of(stock) or [stock.ticker])
    url = with_query(address, q=f"({names}) stock {period}", hl="en-US", gl="US", ceid="US:en")
    return Feed("Google News", url, partial(_if_about, stock, matcher), CAPACITY)


def google_history(
    session: WebSession, address: str, stock: Stock, matcher: StockMatcher, windows: list[Days]
) -> Iterator[Fetched]:
    for days in windows:
        feed = google_feed(address, stock, matcher, f"after:{days.first} before:{days.last + DAY}")
        parsed = parse_feed(body_of(session.get(feed.url)), feed.name)
        is_full = parsed.entries >= CAPACITY
        if is_full and days.first < days.last:
            yield from google_history(session, address, stock, matcher, list(halves(days)))
            continue
        yield Fetched(
            news=[pair for item in parsed.items for pair in feed.assign(item)],
            completed=settled(days),
            gap=(start_of(days.first), start_of(days.last + DAY)) if is_full else None,
            note=parsed.note,
        )


def _if_about(stock: Stock, matcher: StockMatcher, item: Item) -> list[tuple[str, Item]]:
    # The description only repeats the title, and older items are stamped midnight in California.
    is_dated = item.published_at is None or item.published_at.time() in _PACIFIC_MIDNIGHT
    title = item.title.removesuffix(f" - {item.source}")
    item = item._replace(title=title, body="", published_at=None if is_dated else item.published_at)
    # The search also finds articles that mention the company in passing.
    is_about = stock.ticker in matcher.tickers_in(title) if names_of(stock) else bool(title)
    return [(stock.ticker, item)] if is_about else []
