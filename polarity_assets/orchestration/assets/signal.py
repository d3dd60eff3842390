"""The point-in-time signal: each item scored by the last dictionary known before it."""

from dagster import AssetExecutionContext, AssetsDefinition, MaterializeResult

from polarity_assets.orchestration.assets.metadata import chosen_cells, materialized
from polarity_assets.orchestration.grid import add_months
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.steps.by_stock import closed_months
from polarity_assets.steps.cells import make_cells, require_current, stale_cells
from polarity_assets.steps.months import require_current_months
from polarity_assets.steps.publishing import publish_build, require_evidence, settle
from polarity_assets.steps.signal import DAILY_SENTIMENT, SCORED_NEWS
from polarity_assets.steps.signal_state import mark_signal
from polarity_assets.steps.sources import fingerprint_sources


def signal_assets(pipeline: Pipeline) -> list[AssetsDefinition]:
    @pipeline.step_asset(SCORED_NEWS)
    def scored_news(context: AssetExecutionContext) -> MaterializeResult:
        warehouse, cells = pipeline.warehouse(context), chosen_cells(context)
        build = warehouse.build()
        require_evidence(build, cells.last_month)
        earlier = [month for month in closed_months(build) if month < cells.last_month]
        first = max((month for month in earlier if month < cells.first_month), default="")
        require_current_months(build, SCORED_NEWS.reads, [month for month in earlier if month >= first])
        fingerprint_sources(build)
        make_cells(build, SCORED_NEWS, cells, warehouse.only_stale)
        return materialized(context, build.con)

    @pipeline.step_asset(DAILY_SENTIMENT)
    def daily_sentiment(context: AssetExecutionContext) -> MaterializeResult:
        warehouse, cells = pipeline.warehouse(context), chosen_cells(context)
        build = warehouse.build()
        require_current(build, [SCORED_NEWS], cells)
        make_cells(build, DAILY_SENTIMENT, cells, warehouse.only_stale)
        # The last evening's news belongs to a session of the next month. That month may have no partition
        # yet, or a backfill may have taken it first.
        month = add_months(cells.last_month, 1)
        following = cells._replace(first_month=month, last_month=month)
        if not stale_cells(build, SCORED_NEWS, following):
            make_cells(build, DAILY_SENTIMENT, following)
        if settle(build) and mark_signal(build):
            publish_build(build, only_changes=warehouse.only_stale)
        else:
            context.log.info("Stored. It is published once all of the signal's cells are up to date.")
        return materialized(context, build.con)

    return [scored_news, daily_sentiment]
