"""A home that holds the made-up market."""

from pathlib import Path

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.loading import store_news, store_prices, store_stocks
from polarity_assets.sources.made_up_market import MadeUpMarket, made_up_market
from polarity_assets.warehouse.connections import transaction, writing
from polarity_assets.warehouse.sql import run_model

DEMO_FOLDER = Path("polarity-demo")


def demo_home(path: Path) -> HomeFolder:
    """Creates the home, or opens one made earlier. Made-up data never goes into a real home."""
    home = HomeFolder.open(path) if HomeFolder(path).exists() else create_home(path)
    market = made_up_market()
    with writing(home) as con:
        known = run_model(con, "evidence/known_stocks").to_arrow_table()["ticker"].to_pylist()
        if not set(known) <= set(market.stocks["ticker"].to_pylist()):
            raise PolarityError(f"{home.path} holds real data. Name another folder for the demo with --home.")
    store_market(home, market)
    return home


def store_market(home: HomeFolder, market: MadeUpMarket) -> None:
    with writing(home) as con, transaction(con):
        store_stocks(con, market.stocks)
        store_prices(con, market.prices)
        store_news(con, market.news)
