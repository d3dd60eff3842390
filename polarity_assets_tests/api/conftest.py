import io
import shutil
from datetime import date
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from polarity_assets import Home
from polarity_assets.sources.made_up_market import made_up_market


@pytest.fixture(scope="session")
def market():
    """Four months of the made-up market as DataFrames. Two items in three get a time, at any hour."""
    made = made_up_market(20, date(2023, 1, 1), date(2023, 4, 30))
    news = made.news.to_pandas()
    hours = np.random.default_rng(0).integers(1, 24, len(news))
    news["date"] = [
        f"{day}T{hour:02}:17:00Z" if number % 3 else f"{day}"
        for number, (day, hour) in enumerate(zip(news.published_on, hours, strict=True))
    ]
    return SimpleNamespace(
        stocks=made.stocks.select(["ticker", "name"]).to_pandas().assign(Sector=["Energy", "Retail"] * 10),
        prices=made.prices.select(["ticker", "date", "adj_close"]).to_pandas().astype({"date": str}),
        news=news[["ticker", "date", "title", "body"]].assign(desk=np.resize(["wire", "blog"], len(news))),
    )


@pytest.fixture(scope="session")
def signal_home(market, tmp_path_factory):
    """That market, with its signal made. Shared between tests: only read it."""
    home = Home.create(tmp_path_factory.mktemp("signal"))
    home.add_stocks(market.stocks)
    home.add_prices(market.prices)
    home.add_news(market.news)
    home.build()
    home.sentiment()
    return home


@pytest.fixture
def own_home(signal_home, tmp_path):
    return Home.open(shutil.copytree(signal_home.path, tmp_path / "home"))


@pytest.fixture
def printed(polarity, signal_home):
    """The rows that a command prints for that home."""

    def run(*arguments):
        result = polarity(*arguments, "--home", signal_home.path, "--format", "csv")
        return pd.read_csv(io.StringIO(result.stdout))

    return run
