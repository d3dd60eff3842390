"""Google News: a search feed per stock, for the latest news and for windows of past days."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import time
from functools import partial

from polarity_assets.sources.feed_items import parse_feed
from polarity_assets.sources.feeds import Feed, poll, with_query
from polarity_assets.sources.fetched import Bookmark, Days, Fetched, Item, start_of
from polarity_assets.sources.history import DAY, Retries, halves, settled
from polarity_assets.sources.universes import Stock
from polarity_assets.sources.web import SourceError, WebSession, body_of
from polarity_assets.text.companies import CompanyMatcher, short_name
from polarity_assets.text.companies.names import is_ordinary

CAPACITY = 100
LEVEL = range(45, 51)
"""Some searches stop at about this many items, however many there are."""
LONGEST_NAMES = 100
"""In a query of over about 200 characters, Google may ignore the dates."""
NOTED_DAYS = 7
"""A few days without news are too common to be worth a note."""
_PACIFIC_MIDNIGHT = {time(7), time(8)}
_REFUSED = (
    "Google News turns away some networks, most often those of data centres, and clients that ask too "
    'often. Lower sources.requests.per_second, harvest from another network, or take "google" out of '
    "sources.stock_feeds and sources.history"
)
_ASKED_AGAIN = "Those days are not marked as done, and are asked for again"


def google_feed(address: str, stock: Stock, matcher: CompanyMatcher, period: str = "when:2d") -> Feed:
    url = with_query(address, q=f"({_names(stock)}) stock {period}", hl="en-US", gl="US", ceid="US:en")
    return Feed("Google News", url, partial(_if_about, stock, matcher), CAPACITY)


def google_poll(session: WebSession, feed: Feed, bookmark: Bookmark) -> Iterator[Fetched]:
    return _explained(poll(session, feed, bookmark))


def google_history(
    session: WebSession,
    address: str,
    stock: Stock,
    matcher: CompanyMatcher,
    bookmark: Bookmark,
    windows: list[Days],
) -> Iterator[Fetched]:
    retries = Retries(bookmark)
    for days in filter(retries.is_due, windows):
        for fetched in _explained(_search(session, address, stock, matcher, days, [])):
            if fetched.unfinished:
                retries.count(fetched.unfinished)
            yield replace(fetched, bookmark=retries.bookmark)


def _search(
    session: WebSession, address: str, stock: Stock, matcher: CompanyMatcher, days: Days, seen: list[Item]
) -> Iterator[Fetched]:
    """One reply for each request. `seen` are the items that a search of a wider window gave."""
    feed = google_feed(address, stock, matcher, f"after:{days.first} before:{days.last + DAY}")
    parsed = parse_feed(body_of(session.get(feed.url)), feed.name)
    # Google's days are Pacific ones, and `before:` lets some of its own day through.
    items = [item for item in parsed.items if days.first - DAY <= item.published_on <= days.last + 2 * DAY]
    reply = Fetched(
        news=[pair for item in items for pair in feed.assign(item)], note=parsed.note, shape=parsed.shape
    )
    expected = sum(days.first < item.published_on < days.last for item in seen)
    is_cut_off = parsed.entries >= CAPACITY or parsed.entries in LEVEL
    if len(items) < len(parsed.items) / 2:
        yield replace(
            reply, unfinished=days, error=f"most items are not from the days asked for. {_ASKED_AGAIN}"
        )
    elif not items or len(items) < expected / 2:
        done = settled(days)
        is_noted = expected or (done and (done.last - done.first).days + 1 >= NOTED_DAYS)
        note = f"some searches came back empty or nearly so, as they can for no reason. {_ASKED_AGAIN}"
        yield replace(reply, unfinished=days, note=note if is_noted else parsed.note)
    elif is_cut_off and days.first < days.last:
        yield reply
        for half in halves(days):
            yield from _search(session, address, stock, matcher, half, items)
    elif parsed.entries in LEVEL:
        yield replace(reply, unfinished=days, note=f"some searches levelled off early. {_ASKED_AGAIN}")
    else:
        gap = (start_of(days.first), start_of(days.last + DAY)) if is_cut_off else None
        yield replace(reply, completed=settled(days), gap=gap)


def _explained(replies: Iterator[Fetched]) -> Iterator[Fetched]:
    try:
        yield from replies
    except SourceError as error:
        raise SourceError(f"{error}. {_REFUSED}") if "HTTP 503" in str(error) else error from None


def _names(stock: Stock) -> str:
    """The name, and the aliases that fit. An ordinary word would fill the reply with other news."""
    written = (short_name(name.replace('"', " ")) for name in (stock.name or "", *stock.aliases))
    first, *aliases = dict.fromkeys(name for name in written if any(map(str.isalnum, name))) or [stock.ticker]
    query = f'"{first[:LONGEST_NAMES]}"'
    for alias in aliases:
        longer = f'{query} OR "{alias}"'
        if len(longer) <= LONGEST_NAMES and not is_ordinary(alias.lower()):
            query = longer
    return query


def _if_about(stock: Stock, matcher: CompanyMatcher, item: Item) -> list[tuple[str, Item]]:
    # The description only repeats the title, and older items are stamped midnight in California.
    is_dated = item.published_at is None or item.published_at.time() in _PACIFIC_MIDNIGHT
    title = item.title.removesuffix(f" - {item.source}")
    item = item._replace(title=title, body="", published_at=None if is_dated else item.published_at)
    # The search also finds articles that mention the company in passing.
    is_about = stock.ticker in matcher.tickers_in(title) if stock.name or stock.aliases else bool(title)
    return [(stock.ticker, item)] if is_about else []
