"""The assets, checks and asset jobs of a home: all that a build needs."""

from dagster import Definitions

from polarity_assets.orchestration.assets.dictionary import dictionary_assets
from polarity_assets.orchestration.assets.evaluation import evaluation_asset
from polarity_assets.orchestration.assets.evidence import evidence_assets
from polarity_assets.orchestration.assets.signal import signal_assets
from polarity_assets.orchestration.assets.sources import source_assets
from polarity_assets.orchestration.checks import asset_checks
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.resources import Warehouse


def asset_graph(pipeline: Pipeline) -> Definitions:
    return Definitions(
        assets=[
            *source_assets(pipeline),
            *evidence_assets(pipeline),
            *dictionary_assets(pipeline),
            evaluation_asset(pipeline),
            *signal_assets(pipeline),
        ],
        asset_checks=[asset_checks(pipeline)],
        resources={pipeline.resource_key: Warehouse.of(pipeline.home)},
    )
