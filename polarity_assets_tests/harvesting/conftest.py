import itertools
from datetime import datetime, timedelta

import pytest

from polarity_assets.ingest.creation import create_home
from polarity_assets.sources.fetched import utc_now
from polarity_assets_tests.harvesting.stand_in import ALPACA_KEY, StandIn, Story


@pytest.fixture
def server():
    """Knows ACME and BOLT: three stories each in January 2024, and a close on each of the last 40 days."""
    with StandIn() as server:
        for ticker, name in (("ACME", "Acmex"), ("BOLT", "Boltix")):
            server.stories[ticker] = [
                Story(datetime(2024, 1, day, 15), f"{name} story {day}") for day in (8, 9, 10)
            ]
            server.closes[ticker] = {utc_now().date() - timedelta(days=n): 100.0 + n for n in range(2, 42)}
        yield server


@pytest.fixture
def home_with(tmp_path, server):
    """Makes a home whose sources all point at the server. By default: Yahoo's feeds and prices."""
    numbers = itertools.count()

    def make(**sources):
        stocks = [{"ticker": "ACME", "name": "Acmex Inc"}, {"ticker": "BOLT", "name": "Boltix"}]
        usual = {"stocks": stocks, "stock_feeds": ["yahoo"], "history": []}
        return create_home(tmp_path / f"Zoë's home {next(numbers)}", server.settings(**usual | sources))

    return make


@pytest.fixture
def alpaca_key(monkeypatch):
    for variable, value in ALPACA_KEY.items():
        monkeypatch.setenv(variable, value)
