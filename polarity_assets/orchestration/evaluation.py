"""The evaluation: an asset of its own, and the op with which a build keeps it up to date."""

from dagster import (
    AssetKey,
    AssetMaterialization,
    AssetsDefinition,
    In,
    MaterializeResult,
    MetadataValue,
    Nothing,
    OpExecutionContext,
    asset,
    op,
)

from polarity_assets.orchestration.metadata import definition_metadata
from polarity_assets.orchestration.quality_metadata import quality_metadata
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.queries.evaluation import refresh_evaluation
from polarity_assets.steps.context import Build
from polarity_assets.steps.publishing import finish, unchanged_build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.tables import TABLES

_NAME = "evaluation"


def evaluation_asset(request: Request) -> AssetsDefinition:
    @asset(
        name=_NAME,
        description=TABLES[_NAME].description,
        group_name="quality",
        deps=("fuzzy_dictionary", "news", "prices"),
        kinds={"duckdb"},
        metadata=definition_metadata(_NAME, request.method_name),
    )
    def materialize(warehouse: Warehouse) -> MaterializeResult:
        build = warehouse.build()
        if not unchanged_build(build):
            finish(build)
        return MaterializeResult(metadata=_refreshed(build))

    return materialize


@op(ins={"after": In(Nothing)}, description="Tests the method on held-out news, where that has changed.")
def evaluate_dictionary(warehouse: Warehouse) -> None:
    refresh_evaluation(warehouse.build())


@op(ins={"after": In(Nothing)}, description="Records the evaluation, after the assets that it is made from.")
def record_evaluation(context: OpExecutionContext, warehouse: Warehouse) -> None:
    context.log_event(AssetMaterialization(AssetKey(_NAME), metadata=_refreshed(warehouse.build())))


def _refreshed(build: Build) -> dict[str, MetadataValue]:
    result = refresh_evaluation(build)
    return quality_metadata(result) | {"dagster/row_count": MetadataValue.int(len(result.rows))}
