"""The harvest as one would first write it: feedparser and yfinance, one stock after another.

Arguments: the stand-in server's address, a folder for the output, the first day, and the tickers.
"""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import feedparser
import pandas as pd
import yfinance
from curl_cffi import Session

address, folder, since, *tickers = sys.argv[1:]


class ToStandIn(Session):
    has_asked_for_cookie = False

    def request(self, method: Any, url: str, **options: Any) -> Any:
        # Yahoo's own cookie is asked for once. yfinance keeps none from another host, and would keep asking.
        if urlsplit(url).hostname == "fc.yahoo.com":
            if self.has_asked_for_cookie:
                return None
            self.has_asked_for_cookie = True
        return super().request(method, address + urlsplit(url).path, **options)


yfinance.set_tz_cache_location(folder)
session = ToStandIn()
news, prices = [], {}
for ticker in tickers:
    feed = feedparser.parse(f"{address}/yahoo?s={ticker}")
    news += [(ticker, entry.published, entry.title, entry.link) for entry in feed.entries]
    prices[ticker] = yfinance.Ticker(ticker, session=session).history(start=since, auto_adjust=False)
pd.DataFrame(news, columns=["ticker", "published", "title", "link"]).to_parquet(Path(folder, "news.parquet"))
pd.concat(prices).to_parquet(Path(folder, "prices.parquet"))
