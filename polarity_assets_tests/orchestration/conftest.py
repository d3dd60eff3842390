import shutil
from datetime import date

import pytest

from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.orchestration.on_demand import build_if_stale
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.connections import writing
from polarity_assets_tests.orchestration.runs import STOCK


@pytest.fixture(scope="package")
def _small_homes(tmp_path_factory):
    """Five stocks, with prices from January to May and news from February to April. One has none in March."""
    folder = tmp_path_factory.mktemp("small")
    stored = create_home(folder / "stored")
    store_market(stored, made_up_market(stock_count=5, end=date(2023, 5, 31)))
    with writing(stored) as con:
        con.execute("DELETE FROM news WHERE published_on NOT BETWEEN '2023-02-06' AND '2023-04-20'")
        con.execute("DELETE FROM news WHERE month = '2023-03' AND ticker = ?", [STOCK])
    built = HomeFolder(shutil.copytree(stored.path, folder / "built"))
    build_if_stale(built)
    return stored, built


@pytest.fixture
def unbuilt(_small_homes, tmp_path):
    return HomeFolder(shutil.copytree(_small_homes[0].path, tmp_path / "Zoë's new home"))


@pytest.fixture
def built(_small_homes, tmp_path):
    return HomeFolder(shutil.copytree(_small_homes[1].path, tmp_path / "Zoë's built home"))
