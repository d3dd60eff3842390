"""Every request that a home's settings call for, as tasks: one per source and stock."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple

from polarity_assets.settings.sources import FeedEntry, SourcesSettings
from polarity_assets.sources import alpaca
from polarity_assets.sources.exchanges import is_index
from polarity_assets.sources.feeds import Feed, all_for, poll, yahoo_feed
from polarity_assets.sources.fetched import Bookmark, Days, Fetched, Item
from polarity_assets.sources.google_news import google_feed, google_history, google_poll
from polarity_assets.sources.universes import Stock
from polarity_assets.sources.web import Hosts, WebSession
from polarity_assets.text.companies import CompanyMatcher

PRICES = "yahoo prices"
LEAD_CHARACTERS = 500
"""A company that an article names only later than this is not what it is about."""


class Origin(NamedTuple):
    source: str
    ticker: str
    """Empty for a feed that is matched by name."""

    @property
    def is_own_feed(self) -> bool:
        return self.source.startswith("feed ")


class Task(NamedTuple):
    origin: Origin
    fetch: Callable[[], Iterator[Fetched]]


class Catalogue:
    """Making a task sends nothing. Only its `fetch` does."""

    def __init__(self, settings: SourcesSettings, stocks: Sequence[Stock]) -> None:
        self.settings = settings
        self.stocks = stocks
        self.hosts = Hosts(settings.requests)
        self._companies = [stock for stock in stocks if not is_index(stock.ticker)]
        self._session = WebSession(self.hosts)

    def __enter__(self) -> Catalogue:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()
        self.hosts.close()

    def feeds(self, bookmarks: Mapping[Origin, Bookmark]) -> list[Task]:
        addresses = self.settings.addresses
        feeds = {
            Origin(f"feed {entry.name}", entry.ticker): self._own_feed(entry)
            for entry in self.settings.feeds
            if entry.ticker not in self.settings.exclude
        }
        for stock in self._companies:
            if "yahoo" in self.settings.stock_feeds:
                feeds[Origin("yahoo news", stock.ticker)] = yahoo_feed(addresses.yahoo_news, stock)
            if "google" in self.settings.stock_feeds:
                feed = google_feed(addresses.google_news, stock, self._matcher)
                feeds[Origin("google news", stock.ticker)] = feed
        return [
            Task(origin, partial(ask, self._session, feed, bookmarks.get(origin, {})))
            for origin, feed in feeds.items()
            for ask in [google_poll if origin.source == "google news" else poll]
        ]

    def history(
        self, bookmarks: Mapping[Origin, Bookmark], windows: Callable[[Origin], list[Days]]
    ) -> list[Task]:
        addresses = self.settings.addresses
        fetchers: dict[Origin, Callable[[list[Days]], Iterator[Fetched]]] = {}
        for stock in self._companies:
            if "google" in self.settings.history:
                origin = Origin("google history", stock.ticker)
                bookmark = bookmarks.get(origin, {})
                fetchers[origin] = partial(
                    google_history, self._session, addresses.google_news, stock, self._matcher, bookmark
                )
            if "alpaca" in self.settings.history and alpaca.is_covered(stock.ticker):
                fetchers[Origin("alpaca history", stock.ticker)] = partial(
                    alpaca.alpaca_history, self._session, addresses.alpaca_news, stock.ticker
                )
        return [Task(origin, partial(fetch, windows(origin))) for origin, fetch in fetchers.items()]

    def prices(self, since: Mapping[str, date], bookmarks: Mapping[Origin, Bookmark]) -> list[Task]:
        if not self.settings.prices:
            return []
        # Imported here, because a poll of the feeds has no use for yfinance.
        from polarity_assets.sources.yahoo_client import YahooClient
        from polarity_assets.sources.yahoo_prices import fetch_prices

        client = YahooClient(self.hosts, self.settings.addresses.yahoo_prices)
        origins = [Origin(PRICES, stock.ticker) for stock in self.stocks if stock.ticker in since]
        return [
            Task(origin, partial(fetch_prices, client, origin.ticker, since[origin.ticker], bookmark))
            for origin in origins
            for bookmark in [bookmarks.get(origin, {})]
        ]

    @cached_property
    def _matcher(self) -> CompanyMatcher:
        return CompanyMatcher(self._companies)

    def _own_feed(self, entry: FeedEntry) -> Feed:
        if entry.ticker:
            return Feed(entry.name, entry.url, all_for(entry.ticker))
        matcher = self._matcher

        def by_name(item: Item) -> list[tuple[str, Item]]:
            tickers = matcher.tickers_in(item.title) | matcher.tickers_in(item.body[:LEAD_CHARACTERS])
            return [(ticker, item) for ticker in sorted(tickers)]

        return Feed(entry.name, entry.url, by_name, audience=repr(self._companies))
