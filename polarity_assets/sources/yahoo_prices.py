"""Daily closes from Yahoo: one request per stock, always reaching to today.

Yahoo rewrites its history after each split and dividend. A reply that reaches to today lists every split
that it was rewritten for, so the closes can be turned back into those that were quoted, which never change.
"""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

from polarity_assets.sources import price_repairs as repairs
from polarity_assets.sources.fetched import Bar, Bookmark, Fetched, Shape, utc_now
from polarity_assets.sources.yahoo_client import NoPricesError, YahooClient

OVERLAP = timedelta(days=14)
"""Stored days that are fetched again: to pick up corrections, and to join the adjusted closes on."""
CLOSING_AUCTION = timedelta(minutes=30)
REPAIRS_VERSION = 1
"""A history that was stored under other repairs is fetched again whole."""
_QUOTED_IN_HUNDREDTHS = {"GBP", "ZAC", "ZAR", "ILA", "ILS"}


def fetch_prices(client: YahooClient, ticker: str, since: date, bookmark: Bookmark) -> Iterator[Fetched]:
    """The closes from `since` on, leaving out most of those that the bookmark says were fetched before."""
    start = since
    if "since" in bookmark and date.fromisoformat(bookmark["since"]) <= since:
        since = start = date.fromisoformat(bookmark["since"])
        if bookmark.get("repairs") == REPAIRS_VERSION:
            start = date.fromisoformat(bookmark["newest"]) - OVERLAP
    try:
        frame, facts = client.history(ticker, start)
        frame = _with_last_close(frame, facts)
        yield _fetched(frame, facts, start, since, bookmark)
    except NoPricesError:
        yield _without_prices(bookmark)


def _fetched(
    frame: pd.DataFrame, facts: Mapping[str, Any], start: date, since: date, bookmark: Bookmark
) -> Fetched:
    all_days, all_closes = frame.index.date, frame["Close"].to_numpy(float)
    is_finished = (all_days >= start) & (all_days <= _last_finished(facts))
    kept = np.flatnonzero(is_finished & np.isfinite(all_closes) & (all_closes > 0))
    if not len(kept):
        raise NoPricesError
    days, given = all_days[kept], all_closes[kept]
    # The events of a day that is left out belong to the next that is kept.
    ratios = frame["Stock Splits"].to_numpy(float)
    splits_so_far = np.cumprod(np.where(ratios > 0, ratios, 1.0))
    later_splits = splits_so_far[-1] / splits_so_far[kept]
    splits = np.append(1.0, later_splits[:-1] / later_splits[1:])
    dividends = np.diff(np.nancumsum(frame["Dividends"].to_numpy(float))[kept], prepend=0)

    closes, adjusted = given, frame["Adj Close"].to_numpy(float)[kept]
    steps = repairs.dividend_steps(given, adjusted)
    if str(facts["currency"]).upper() in _QUOTED_IN_HUNDREDTHS:
        known = [at for at, day in enumerate(days) if str(day) == bookmark.get("newest")]
        closes = repairs.in_one_unit(given, *[(at, bookmark["close"] / later_splits[at]) for at in known[:1]])
    split_once = repairs.split_once(closes, splits, frame["Volume"].to_numpy(float)[kept])
    checked = repairs.checked_steps(steps, split_once, dividends)
    bars = list(
        map(
            Bar,
            days,
            (split_once * later_splits).tolist(),
            repairs.with_steps(split_once, checked).tolist(),
            strict=True,
        )
    )
    notes = [
        f"repaired {count} {'day' if count == 1 else 'days'} {what}"
        for count, what in (
            ((closes != given).sum(), "with a close 100 times off"),
            ((split_once != closes).sum(), "wrongly adjusted for a split"),
            ((checked != steps).sum(), "wrongly adjusted for a dividend"),
        )
        if count
    ]
    if (last := all_days[is_finished][-1]) > days[-1]:
        notes.append(f"Yahoo has no close for {last} yet, so that day's news waits for the next harvest")
    return Fetched(
        bars=bars,
        bookmark={
            "since": str(since),
            "newest": str(bars[-1].date),
            "close": bars[-1].close,
            "repairs": REPAIRS_VERSION,
        },
        note="; ".join(notes) or None,
        shape=Shape(
            int(is_finished.sum()), {"close": len(bars), "adjusted close": int(np.isfinite(adjusted).sum())}
        ),
    )


def _with_last_close(frame: pd.DataFrame, facts: Mapping[str, Any]) -> pd.DataFrame:
    """Until a European exchange opens again its last bar may be empty, but the last quote is that close."""
    quoted_at, price = facts.get("regularMarketTime"), facts.get("regularMarketPrice")
    if frame.empty:
        raise NoPricesError
    if isinstance(quoted_at, pd.Timestamp) and price:
        is_empty = (frame.index.date == quoted_at.date()) & frame["Close"].isna().to_numpy()
        if is_empty.any():
            return frame.assign(Close=np.where(is_empty, price, frame["Close"]))
    return frame


def _without_prices(bookmark: Bookmark) -> Fetched:
    """A symbol that never had prices is a failure, and one that had them a note. Either is told once."""
    never = "Yahoo has no prices for this symbol. If it is misspelt, correct it or add it to sources.exclude"
    gone = "Yahoo no longer has prices for this symbol, so it is taken to be delisted. Its data stays"
    was_listed = bookmark.get("was_listed", "newest" in bookmark)
    is_told = "was_listed" in bookmark
    return Fetched(
        # Without its dates the history is fetched whole, should the symbol come back.
        bookmark={"was_listed": was_listed},
        error=None if was_listed or is_told else never,
        note=gone if was_listed else never if is_told else None,
        is_old_note=is_told,
        is_unlisted=True,
    )


def _last_finished(facts: Mapping[str, Any]) -> date:
    now = pd.Timestamp(utc_now(), tz="UTC").tz_convert(facts["exchangeTimezoneName"])
    closes_at = facts.get("currentTradingPeriod", {}).get("regular", {}).get("end")
    has_closed = (
        closes_at is not None and closes_at.date() == now.date() and closes_at + CLOSING_AUCTION <= now
    )
    return now.date() if has_closed else now.date() - timedelta(days=1)
