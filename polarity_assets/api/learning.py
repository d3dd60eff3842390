"""Learns a dictionary from tables in memory."""

from collections.abc import Mapping
from datetime import date
from tempfile import TemporaryDirectory
from typing import Any

from polarity_assets.api.home import Home, Method, Rows
from polarity_assets.scoring.dictionary import Dictionary


def learn(
    news: Rows,
    prices: Rows,
    stocks: Rows | None = None,
    *,
    method: Method | None = None,
    until: str | date | None = None,
    timezone: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Dictionary:
    """The dictionary that a home with these tables would build. It leaves no file behind.

    `stocks` gives the companies' names, so that they are not learned as terms. `timezone` is that of news
    times that have none. The rest is as for `Home.create` and `Home.build`.

    >>> polarity.learn(news, prices).score("Acme recalls pumps")
    """
    with TemporaryDirectory(prefix="polarity-") as folder:
        home = Home.create(folder, settings)
        if stocks is not None:
            home.add_stocks(stocks)
        home.add_prices(prices)
        home.add_news(news, timezone=timezone)
        home.build(method=method, until=until)
        return home.dictionary()
