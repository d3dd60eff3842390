"""The [sources] table of polarity.toml."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from polarity_assets.settings.section import Section

Address = Annotated[str, StringConstraints(pattern=r"^https?://[\w\[][^\s]*$")]
Ticker = Annotated[str, StringConstraints(pattern=r"^[\w^$][\w.=&:/ -]*$", max_length=32, to_upper=True)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Universe = Literal["", "eurostoxx50"]


class StockEntry(Section):
    ticker: Ticker
    name: str = ""
    aliases: list[Name] = Field(default_factory=list)
    exchange: str = ""


class FeedEntry(Section):
    name: Name
    """What messages and the store call the feed. Its address may hold a key, so that is never shown."""
    url: Address = Field(repr=False)
    ticker: Ticker | Literal[""] = ""


class Addresses(Section):
    """Where each service is. Change one to use a mirror or a stand-in."""

    yahoo_prices: Address = "https://query2.finance.yahoo.com"
    yahoo_news: Address = "https://feeds.finance.yahoo.com/rss/2.0/headline"
    google_news: Address = "https://news.google.com/rss/search"
    alpaca_news: Address = "https://data.alpaca.markets/v1beta1/news"


class RequestLimits(Section):
    """Limits on every request."""

    timeout_seconds: float = Field(
        default=30.0, ge=0.1, le=600, description="For a whole reply, however it drips."
    )
    max_megabytes: int = Field(default=10, ge=1, le=200, description="The largest reply, once decompressed.")
    per_second: float = Field(default=2.0, ge=0.01, le=1000, description="Requests a second to each host.")
    connections: int = Field(default=8, ge=1, le=32, description="Stocks fetched at once from each source.")
    retries: int = Field(default=3, ge=0, le=10, description="After a timeout, a 429 or a server's error.")
    max_wait_seconds: float = Field(
        default=120.0,
        ge=0,
        le=3600,
        description="A host whose Retry-After is longer is left for the next harvest.",
    )


class SourcesSettings(Section):
    """Where news and prices are harvested. Schedules and Dagster's UI use the network only if a universe,
    stocks or feeds are named here. Each source has its own terms of use."""

    universe: Universe = Field("", description='A built-in list of stocks: "eurostoxx50", or "" for none.')
    stocks: list[StockEntry] = Field(
        [],
        description='More stocks, such as [{ticker = "AAPL", name = "Apple", aliases = ["Apple Inc"]}]. '
        "Only the Yahoo ticker is required. An exchange can be stated too.",
    )
    exclude: list[Ticker] = Field([], description="Tickers not to harvest any more. Their data stays.")
    feeds: list[FeedEntry] = Field(
        [],
        description='RSS or Atom feeds, such as [{name = "wire", url = "https://example.com/rss"}]. With '
        "a ticker, every item is that stock's news. Without, items go to the stocks that they name.",
    )
    stock_feeds: list[Literal["yahoo", "google"]] = Field(
        ["yahoo", "google"], description='The services polled for each stock: "yahoo" and "google".'
    )
    history: list[Literal["google", "alpaca"]] = Field(
        ["google"],
        description='Where older news comes from. "alpaca" covers US stocks, and needs APCA_API_KEY_ID '
        "and APCA_API_SECRET_KEY in the environment.",
    )
    prices: bool = Field(True, description="Whether to fetch prices from Yahoo.")
    poll_minutes: Literal[5, 10, 15, 20, 30, 60] = Field(
        60, description="How often `polarity ui` polls the feeds: 5, 10, 15, 20, 30 or 60."
    )
    daily_at: str = Field(
        "04:30",
        pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$",
        description="When `polarity ui` harvests everything and builds, in UTC.",
    )
    requests: RequestLimits = Field(default_factory=RequestLimits)
    addresses: Addresses = Field(default_factory=Addresses)

    @field_validator("feeds")
    @classmethod
    def _named_apart(cls, feeds: list[FeedEntry]) -> list[FeedEntry]:
        if len({(feed.name, feed.ticker) for feed in feeds}) < len(feeds):
            raise ValueError("two feeds have the same name")
        return feeds

    @property
    def has_sources(self) -> bool:
        return bool(self.universe or self.stocks or self.feeds)
