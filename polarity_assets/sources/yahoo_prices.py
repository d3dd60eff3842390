"""Daily closes through yfinance: one request per stock, always reaching to today.

Yahoo rewrites its history after each split and dividend. A reply that reaches to today lists every split
that it was rewritten for, so the closes can be turned back into those that were quoted, which never change.
"""

import logging
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import numpy as np
import pandas as pd
import yfinance
from curl_cffi import Response
from yfinance.data import YfData
from yfinance.exceptions import YFException, YFTickerMissingError
from yfinance.scrapers.history import PriceHistory

from polarity_assets.settings.sources import Addresses
from polarity_assets.sources.fetched import Bar, Bookmark, Fetched, utc_now
from polarity_assets.sources.web import Hosts, SourceError, WebSession

OVERLAP = timedelta(days=14)
"""Stored days that are fetched again: to pick up corrections, and to join the adjusted closes on."""
CLOSING_AUCTION = timedelta(minutes=30)
_COOKIE_HOST = "fc.yahoo.com"
_QUOTED_IN_HUNDREDTHS = {"GBP", "ZAC", "ZAR", "ILA", "ILS"}


class YahooSession(WebSession):
    """The session that yfinance is given. With another address set, no request goes to Yahoo."""

    def __init__(self, hosts: Hosts, address: str, cookie_folder: Path) -> None:
        super().__init__(hosts, impersonate="chrome")
        self.address = address.rstrip("/")
        self._without_cookie: Response | None = None
        yfinance.config.debug.hide_exceptions = False
        yfinance.set_tz_cache_location(str(cookie_folder))
        logging.getLogger("yfinance").setLevel(logging.ERROR)

    def request(self, method: Any, url: str, **options: Any) -> Response:  # type: ignore[override]
        is_for_cookie = urlsplit(url).hostname == _COOKIE_HOST
        # Until it has Yahoo's cookie, yfinance asks before every stock, and holds up the other threads.
        if is_for_cookie and self._without_cookie is not None:
            return self._without_cookie
        if self.address != Addresses().yahoo_prices:
            url = self.address + urlsplit(url)._replace(scheme="", netloc="").geturl()
        response = super().request(method, url, **options)
        if is_for_cookie and not self.cookies:
            self._without_cookie = response
        return response


def fetch_prices(session: YahooSession, ticker: str, since: date, bookmark: Bookmark) -> Iterator[Fetched]:
    """The closes from `since` on, leaving out most of those that the bookmark says were fetched before."""
    start = since
    if bookmark and date.fromisoformat(bookmark["since"]) <= since:
        since, start = date.fromisoformat(bookmark["since"]), date.fromisoformat(bookmark["newest"]) - OVERLAP
    frame, facts = _history(session, ticker, start)
    splits = frame["Stock Splits"].to_numpy()
    splits = np.where(splits > 0, splits, 1.0)
    later_splits = np.cumprod(splits[::-1])[::-1] / splits
    days = frame.index.date
    prices = frame[["Close", "Adj Close"]].to_numpy()
    keep = (
        (np.isfinite(prices) & (prices > 0)).all(axis=1) & (days >= start) & (days <= _last_finished(facts))
    )
    if not keep.any():
        raise SourceError(f"Yahoo has no prices since {start}")
    days, later_splits, given, adjusted = days[keep], later_splits[keep], prices[keep, 0], prices[keep, 1]
    closes = given
    if str(facts["currency"]).upper() in _QUOTED_IN_HUNDREDTHS:
        known = [at for at, day in enumerate(days) if str(day) == bookmark.get("newest")]
        closes = in_one_unit(given, *[(at, bookmark["close"] / later_splits[at]) for at in known[:1]])
        adjusted = in_one_unit(adjusted, (-1, closes[-1]))
    repaired = int((closes != given).sum())
    bars = list(map(Bar, days, (closes * later_splits).tolist(), adjusted.tolist()))
    yield Fetched(
        bars=bars,
        bookmark={"since": str(since), "newest": str(bars[-1].date), "close": bars[-1].close},
        note=f"{repaired} closes were 100 times off, and were repaired" if repaired else None,
    )


def in_one_unit(prices: np.ndarray, known: tuple[int, float] | None = None) -> np.ndarray:
    """Undoes jumps between pence and pounds. The unit is that of one day's known price, or of most days."""
    steps = np.diff(np.log10(prices), prepend=np.log10(prices[0])) / 2
    is_jump = np.abs(np.abs(steps) - 1) < 0.08  # Between 70 and 145 times.
    levels = np.cumsum(np.where(is_jump, np.sign(steps), 0))
    if known is None:
        right = np.sort(levels)[len(levels) // 2]
    else:
        at, price = known
        right = levels[at] - np.round(np.log10(prices[at] / price) / 2)
    return prices * 100.0 ** (right - levels)


def _history(session: YahooSession, ticker: str, start: date) -> tuple[pd.DataFrame, Any]:
    # Unlike Ticker, PriceHistory spends no request on the time zone. It needs one only to read `start`.
    history = PriceHistory(YfData(session=session), quote(ticker, safe=""), "UTC", session=session)
    try:
        frame = history.history(start=str(start - timedelta(days=1)), auto_adjust=False, actions=True)
        return frame, history.get_history_metadata()
    except YFTickerMissingError:
        raise SourceError(
            "Yahoo has no prices for this symbol. If it is misspelt or delisted, add it to sources.exclude"
        ) from None
    except (YFException, ValueError, LookupError, TypeError, AttributeError):
        raise SourceError("the reply is not a price history") from None


def _last_finished(facts: Any) -> date:
    now = pd.Timestamp(utc_now(), tz="UTC").tz_convert(facts["exchangeTimezoneName"])
    closes_at = facts.get("currentTradingPeriod", {}).get("regular", {}).get("end")
    has_closed = (
        closes_at is not None and closes_at.date() == now.date() and closes_at + CLOSING_AUCTION <= now
    )
    return now.date() if has_closed else now.date() - timedelta(days=1)
