"""`news` and `prices`, and the assets that take them from a team's own."""

from collections.abc import Mapping
from typing import Any

from dagster import AssetExecutionContext, AssetIn, AssetsDefinition, MaterializeResult, MetadataValue

from polarity_assets.orchestration.assets.metadata import chosen_cells, materialized
from polarity_assets.orchestration.grid import month_range
from polarity_assets.orchestration.pipeline import AssetDecorator, Pipeline
from polarity_assets.settings.file import read_settings
from polarity_assets.steps.sources import note_materialized


def source_assets(pipeline: Pipeline) -> list[AssetsDefinition]:
    def source_asset(source: str) -> AssetDecorator:
        return pipeline.table_asset(source, [imported(source)] if source in pipeline.upstream else [], "1")

    @source_asset("news")
    def news(context: AssetExecutionContext) -> MaterializeResult:
        return _fetch_and_fingerprint(context, pipeline, "news")

    @source_asset("prices")
    def prices(context: AssetExecutionContext) -> MaterializeResult:
        return _fetch_and_fingerprint(context, pipeline, "prices")

    return [news, prices, *(_import_asset(pipeline, source) for source in pipeline.upstream)]


def imported(source: str) -> str:
    return f"imported_{source}"


def _fetch_and_fingerprint(
    context: AssetExecutionContext, pipeline: Pipeline, source: Any
) -> MaterializeResult:
    """A source that fails does not fail the asset, so the other stocks go on. A check reports it."""
    warehouse, cells = pipeline.warehouse(context), chosen_cells(context)
    fetches = warehouse.is_daily or not warehouse.only_stale
    if fetches and read_settings(pipeline.home.settings_file).sources.has_sources:
        from polarity_assets.ingest.harvest import harvest_partitions

        if warehouse.is_daily:
            report = warehouse.harvest_once()
        else:
            warehouse.release()
            months = month_range(cells.first_month, cells.last_month)
            report = harvest_partitions(pipeline.home, source, months, pipeline.grid.tickers_in(cells))
        context.log.info(report.summary())
        for problem in filter(None, [*report.warnings(), report.failure_message()]):
            context.log.warning(problem)
    build = warehouse.build(cells.last_month)
    note_materialized(build, source, cells)
    return materialized(context, build.con)


def _import_asset(pipeline: Pipeline, source: str) -> AssetsDefinition:
    """It has no partitions, since only the rows say which months and stocks there are."""

    description = f"Imports a DataFrame or an Arrow table as `polarity import {source}` does a file."

    @pipeline.asset(imported(source), description, ins={"rows": AssetIn(pipeline.upstream[source])})
    def import_rows(context: AssetExecutionContext, rows: Any) -> MaterializeResult:
        from polarity_assets.ingest.importing import import_table
        from polarity_assets.ingest.summary import describe

        pipeline.warehouse(context).release()
        name, lines = pipeline.upstream[source].to_user_string(), []
        # An I/O manager may hand over a partitioned asset as one table for each partition.
        for table in rows.values() if isinstance(rows, Mapping) else [rows]:
            lines += describe(import_table(pipeline.home, source, table, name=name))
        return MaterializeResult(metadata={"summary": MetadataValue.text("\n".join(lines))})

    return import_rows
