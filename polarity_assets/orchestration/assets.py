"""One software-defined asset for each step of the pipeline."""

from typing import Any

from dagster import (
    AssetExecutionContext,
    AssetsDefinition,
    BackfillPolicy,
    DataVersion,
    Failure,
    MaterializeResult,
    asset,
)

from polarity_assets.ingest.harvest_state import HarvestReport
from polarity_assets.orchestration.metadata import definition_metadata, materialization_metadata
from polarity_assets.orchestration.partitions import Grid, month_and_ticker
from polarity_assets.orchestration.records import NO_VERSION, record_partitions, stored_partitions
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.steps.graph import STEPS, MonthStep, Step, refresh
from polarity_assets.steps.publishing import finish
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.tables import TABLES

_UPSTREAM_NOTE = "Materializing it also makes whatever it needs upstream, though Dagster warns of gaps."


def pipeline_assets(grid: Grid, request: Request) -> list[AssetsDefinition]:
    return [_asset(step, grid, request) for step in STEPS.values()]


def _asset(step: Step, grid: Grid, request: Request) -> AssetsDefinition:
    harvests = request.settings.sources.has_sources

    @asset(
        name=step.name,
        description=f"{TABLES[step.name].description}\n\n{_UPSTREAM_NOTE * bool(step.upstream)}",
        group_name=step.group,
        deps=step.upstream,
        kinds={"duckdb"},
        partitions_def=grid.months(harvests)
        if isinstance(step, MonthStep)
        else grid.months_by_stock(harvests),
        backfill_policy=BackfillPolicy.single_run(),
        metadata=definition_metadata(step.name, request.method_name),
    )
    def materialize(context: AssetExecutionContext, warehouse: Warehouse) -> MaterializeResult:
        keys = sorted(context.partition_keys)
        months = sorted({month_and_ticker(key)[0] for key in keys})
        harvest = (
            _harvest(context, warehouse, step.name, keys, grid) if harvests and not step.upstream else None
        )
        build = warehouse.build()
        for month in months:
            refresh(build, step.name, month)
        if step.name == "fuzzy_dictionary":
            finish(build)

        # Stale partitions outside the selection were made too, so that the tables agree with each other.
        made = {name for name, _ in build.done}
        record_partitions(context.op_execution_context, build, made, {(step.name, key) for key in keys})
        if harvest and (problem := harvest.failure_message()):
            raise Failure(problem)
        stored = stored_partitions(build, step.name, grid.shows_stocks)
        for key in keys:
            rows = stored[key].rows if key in stored else 0
            context.add_asset_metadata({"dagster/partition_row_count": rows}, partition_key=key)
        last = keys[-1]
        details = materialization_metadata(build, step.name, *month_and_ticker(last))
        context.add_asset_metadata(details, partition_key=last)
        version = stored[last].version if len(keys) == 1 and last in stored else NO_VERSION
        return MaterializeResult(data_version=DataVersion(version))

    return materialize


def _harvest(
    context: AssetExecutionContext, warehouse: Warehouse, kind: Any, keys: list[str], grid: Grid
) -> HarvestReport:
    from polarity_assets.ingest.harvest import harvest_partitions

    months, tickers = (sorted(set(part) - {""}) for part in zip(*map(month_and_ticker, keys), strict=True))
    warehouse.release()
    report = harvest_partitions(warehouse.home, kind, months, tickers or list(grid.tickers))
    context.log.info(report.summary())
    for warning in report.warnings():
        context.log.warning(warning)
    return report
