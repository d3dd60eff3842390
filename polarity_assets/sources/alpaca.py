"""Alpaca's news API, which has US stocks' news from 2015."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from threading import Lock

from pydantic import AwareDatetime, BaseModel, ValidationError

from polarity_assets.safe_text import web_link
from polarity_assets.sources.exchanges import UNITED_STATES, exchange_of
from polarity_assets.sources.feed_items import ParsedFeed, html_text, is_usable
from polarity_assets.sources.fetched import Days, Fetched, Item, Shape
from polarity_assets.sources.history import settled
from polarity_assets.sources.web import SourceError, WebSession, body_of
from polarity_assets.spellings import canonical_ticker

KEY_VARIABLES = {"APCA-API-KEY-ID": "APCA_API_KEY_ID", "APCA-API-SECRET-KEY": "APCA_API_SECRET_KEY"}
PAGE_SIZE = 50
MAX_PAGES = 400
_CALENDAR_LOCK = Lock()


class _Article(BaseModel):
    created_at: AwareDatetime
    updated_at: AwareDatetime | None = None
    headline: str
    summary: str | None = None
    url: str | None = None
    source: str | None = None


class _Page(BaseModel):
    news: list[_Article]
    next_page_token: str | None = None


def is_covered(ticker: str) -> bool:
    return exchange_of(ticker) == UNITED_STATES


def alpaca_history(session: WebSession, address: str, ticker: str, windows: list[Days]) -> Iterator[Fetched]:
    for days in windows:
        for page in _pages(session, address, ticker, days):
            fields = {
                field: sum(bool(getattr(article, field)) for article in page.news)
                for field in _Article.model_fields
            }
            on_time = [article for article in page.news if not _was_edited_late(article)]
            parsed = ParsedFeed(list(filter(is_usable, map(_item, on_time))), Shape(len(on_time), fields))
            late = "articles that were edited after the next close were left out"
            yield Fetched(
                news=[(ticker, item) for item in parsed.items],
                completed=None if page.next_page_token else settled(days),
                note=parsed.note or (late if len(on_time) < len(page.news) else None),
                shape=Shape(len(page.news), fields),
            )


def _was_edited_late(article: _Article) -> bool:
    """Alpaca serves only the latest text, which may tell of the very move that it would be evidence for."""
    if article.updated_at is None or article.updated_at <= article.created_at:
        return False
    with _CALENDAR_LOCK:
        closes = _closes()
    return bisect_right(closes, article.updated_at) > bisect_right(closes, article.created_at)


@cache
def _closes() -> list[datetime]:
    import exchange_calendars

    return list(exchange_calendars.get_calendar(UNITED_STATES, start="2014-01-01").closes)


def _pages(session: WebSession, address: str, ticker: str, days: Days) -> Iterator[_Page]:
    query = {
        "symbols": canonical_ticker(ticker).replace("-", "."),  # Yahoo's BRK-B is Alpaca's BRK.B.
        "start": f"{days.first}T00:00:00Z",
        "end": f"{days.last}T23:59:59Z",
        "limit": PAGE_SIZE,
        "sort": "asc",
    }
    for _ in range(MAX_PAGES):
        # A redirect is not followed, since the key would go along.
        response = session.get(address, params=query, headers=_key_headers(), allow_redirects=False)
        if response.status_code in (401, 403):
            raise SourceError(f"the key was refused. Check {' and '.join(KEY_VARIABLES.values())}")
        try:
            page = _Page.model_validate_json(body_of(response))
        except ValidationError as error:
            field = next((part for part in error.errors()[0]["loc"][::-1] if isinstance(part, str)), None)
            detail = f": {field} is missing or has another form" if field else ""
            raise SourceError(f"the reply is not a page of Alpaca's news{detail}") from None
        yield page
        if not page.next_page_token:
            return
        query["page_token"] = page.next_page_token
    raise SourceError(f"more than {MAX_PAGES} pages for one month")


def _key_headers() -> dict[str, str]:
    headers = {header: os.environ.get(variable, "").strip() for header, variable in KEY_VARIABLES.items()}
    if not all(value and value.isascii() and value.isprintable() for value in headers.values()):
        raise SourceError(f"there is no key. Set {' and '.join(KEY_VARIABLES.values())}")
    return headers


def _item(article: _Article) -> Item:
    moment = article.created_at.astimezone(UTC).replace(tzinfo=None)
    title, body = html_text(article.headline), html_text(article.summary or "")
    return Item(moment.date(), moment, title, body, web_link(article.url), article.source or "Alpaca")
