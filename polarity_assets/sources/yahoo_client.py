"""Asks Yahoo for a price history through yfinance, and says what went wrong in Yahoo's own terms.

It leans on private parts of yfinance, so pyproject.toml allows only the versions that have them.
"""

import logging
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any
from urllib.parse import quote, urlsplit

import pandas as pd
import yfinance
from curl_cffi import Response
from yfinance.data import YfData
from yfinance.exceptions import YFException, YFPricesMissingError
from yfinance.scrapers.history import PriceHistory

from polarity_assets.settings.sources import Addresses
from polarity_assets.sources.web import Hosts, SourceError, WebSession, body_of
from polarity_assets.spellings import canonical_ticker


class NoPricesError(Exception):
    """Yahoo answered properly, and has no prices for the symbol."""


class YahooClient:
    def __init__(self, hosts: Hosts, address: str) -> None:
        self._session = _Session(hosts, address)
        # YfData's metaclass would hand back one object for the whole process, with an old session's crumb.
        self._data = type.__call__(_Data, session=self._session)
        yfinance.config.debug.hide_exceptions = False
        logging.getLogger("yfinance").setLevel(logging.ERROR)

    def history(self, ticker: str, start: date) -> tuple[pd.DataFrame, Mapping[str, Any]]:
        """The daily bars from just before `start` to now, even empty ones, and Yahoo's facts about them."""
        # Unlike Ticker, PriceHistory spends no request on the time zone. It needs one only to read `start`.
        history = PriceHistory(
            self._data, quote(canonical_ticker(ticker), safe=""), "UTC", session=self._session
        )
        try:
            frame = history.history(start=str(start - timedelta(days=1)), auto_adjust=False, keepna=True)
            return frame, history.get_history_metadata()
        except (YFException, ValueError, LookupError, TypeError, AttributeError) as error:
            if isinstance(error, YFPricesMissingError) and "currency" in history._history_metadata:
                raise NoPricesError from None
            raise SourceError("the reply is not a price history") from None


class _Session(WebSession):
    """With another address set, no request goes to Yahoo."""

    def __init__(self, hosts: Hosts, address: str) -> None:
        super().__init__(hosts, impersonate="chrome")
        self._address = address.rstrip("/")

    def request(self, method: Any, url: str, **options: Any) -> Response:  # type: ignore[override]
        if self._address != Addresses().yahoo_prices:
            url = self._address + urlsplit(url)._replace(scheme="", netloc="").geturl()
        response = super().request(method, url, **options)
        # Raised from here, since yfinance would throw the cookie away and ask again.
        if "/finance/chart/" in url and _says_no_prices(response):
            raise NoPricesError
        return response


class _Data(YfData):
    """Keeps Yahoo's cookie in memory only.

    yfinance saves any cookie to disk, and once it has one without A3 fails before every later request.
    """

    def _load_cookie_curlCffi(self) -> bool:
        return False

    def _save_cookie_curlCffi(self) -> bool:
        self._cookie = True
        return False

    def get(self, url: str, params: Any = None, timeout: float = 30) -> Response:
        response: Response = super().get(url, params, timeout)
        # yfinance would report any status as missing prices.
        body_of(response)
        return response


def _says_no_prices(response: Response) -> bool:
    """A 404 from a proxy, or for an address that has moved, says nothing about the symbol."""
    reasons = {404: b"No data found", 400: b"Data doesn't exist"}
    return response.status_code in reasons and reasons[response.status_code] in response.content
