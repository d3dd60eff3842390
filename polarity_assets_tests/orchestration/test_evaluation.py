from dagster import AssetKey, materialize

from polarity_assets.orchestration.evaluation import evaluation_asset
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import reading


def test_the_asset_publishes_its_table_and_shows_the_verdict(market_home):
    asset = evaluation_asset(Request.of(market_home))
    result = materialize([asset], resources={"warehouse": Warehouse.of(market_home)})
    (event,) = result.get_asset_materialization_events()
    metadata = event.materialization.metadata
    with reading(market_home) as con:
        total = "scorer = 'dictionary' AND measure = 'reaction' AND period = 'all'"
        stored = con.execute(f"SELECT correlation FROM evaluation WHERE {total}").fetchall()
    assert event.asset_key == AssetKey("evaluation")
    assert stored == [(metadata["reaction_correlation"].value,)]
    assert "not predicting a return" in metadata["verdict"].value
