"""The assets that turn each stock's news and prices into evidence, month by month."""

from dagster import AssetExecutionContext, AssetsDefinition, MaterializeResult

from polarity_assets.orchestration.assets.metadata import chosen_cells, materialized
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.steps.by_stock import evidence_steps
from polarity_assets.steps.cells import make_cells, require_current


def evidence_assets(pipeline: Pipeline) -> list[AssetsDefinition]:
    steps = evidence_steps(pipeline.method)

    @pipeline.step_asset(steps.weighted_news)
    def weighted_news(context: AssetExecutionContext) -> MaterializeResult:
        return _make(context, pipeline, "weighted_news")

    @pipeline.step_asset(steps.analysed_news)
    def analysed_news(context: AssetExecutionContext) -> MaterializeResult:
        return _make(context, pipeline, "analysed_news")

    @pipeline.step_asset(steps.binned_corpus)
    def binned_corpus(context: AssetExecutionContext) -> MaterializeResult:
        return _make(context, pipeline, "binned_corpus")

    return [weighted_news, analysed_news, binned_corpus]


def _make(context: AssetExecutionContext, pipeline: Pipeline, name: str) -> MaterializeResult:
    warehouse, cells = pipeline.warehouse(context), chosen_cells(context)
    build = warehouse.build(cells.last_month)
    # The settings may have changed since the definitions were loaded.
    steps = evidence_steps(build.method)
    step = getattr(steps, name)
    require_current(build, [each for each in steps if each.name in step.reads], cells)
    computed = make_cells(build, step, cells, warehouse.only_stale)
    context.log.info(f"Computed {computed:,} cells. Any others are empty or up to date.")
    return materialized(context, build.con)
