"""The assets that learn a dictionary from all that was known at the end of a month."""

from collections.abc import Iterator
from contextlib import suppress

from dagster import AssetExecutionContext, AssetsDefinition, AssetSpec, MaterializeResult, MetadataValue
from duckdb import DuckDBPyConnection

from polarity_assets.orchestration.assets.metadata import materialized, sql_block
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.steps.by_month import month_steps
from polarity_assets.steps.by_stock import require_closed_months
from polarity_assets.steps.context import Build
from polarity_assets.steps.months import make_months, require_current_months
from polarity_assets.steps.publishing import publish_build, require_evidence, settle
from polarity_assets.warehouse.last_build import no_dictionary_error, read_last_build
from polarity_assets.warehouse.sql import run_model, single_value

_TERMS_SHOWN = 12
_LINEAGE = "To see the news behind any term, launch the job `{job}` with it, or run `polarity explain TERM`."


def dictionary_assets(pipeline: Pipeline) -> list[AssetsDefinition | AssetSpec]:
    steps = month_steps(pipeline.method)

    @pipeline.step_asset(steps.glove_vectors)
    def glove_vectors(context: AssetExecutionContext) -> MaterializeResult:
        build, _ = _make(context, pipeline, "glove_vectors")
        if not pipeline.warehouse(context).only_stale and settle(build):
            publish_build(build, only_changes=False)
        return materialized(context, build.con)

    @pipeline.step_asset(steps.guiding_polarity)
    def guiding_polarity(context: AssetExecutionContext) -> MaterializeResult:
        build, _ = _make(context, pipeline, "guiding_polarity")
        return materialized(context, build.con)

    @pipeline.step_asset(steps.disseminated)
    def disseminated(context: AssetExecutionContext) -> MaterializeResult:
        build, _ = _make(context, pipeline, "disseminated")
        return materialized(context, build.con)

    @pipeline.step_asset(steps.fuzzy_dictionary)
    def fuzzy_dictionary(context: AssetExecutionContext) -> MaterializeResult:
        warehouse = pipeline.warehouse(context)
        build, months = _make(context, pipeline, "fuzzy_dictionary")
        if warehouse.publishes and settle(build):
            publish_build(build, only_changes=warehouse.only_stale)
            forget_dropped_months(context, pipeline, build.con)
        elif warehouse.publishes:
            context.log.warning("Stored. It is published once the newest month's dictionary is up to date.")
        # Dagster records every partition of a range, also those for which there is nothing to make.
        for month in set(context.partition_keys) - set(months):
            context.add_asset_metadata({"note": "This month has no dictionary."}, partition_key=month)
        lineage = MetadataValue.md(_LINEAGE.format(job=pipeline.name("explain_term")))
        return materialized(context, build.con, {**dict(_details(build, months[-1])), "lineage": lineage})

    outside = [
        AssetSpec(pipeline.key(name), description=each.description, group_name=pipeline.group)
        for name, each in pipeline.method.outside_inputs.items()
    ]
    return [glove_vectors, guiding_polarity, disseminated, fuzzy_dictionary, *outside]


def forget_dropped_months(
    context: AssetExecutionContext, pipeline: Pipeline, con: DuckDBPyConnection
) -> None:
    """Months that the store no longer has show as missing, on an instance that can wipe a partition."""
    for step in month_steps(pipeline.method):
        key = pipeline.key(step.name)
        stored = con.execute("SELECT month FROM partitions WHERE asset = ?", [step.name]).fetchall()
        gone = context.instance.get_materialized_partitions(key) - {month for (month,) in stored}
        # A backfill waits for the records of all the months that it asked for.
        if gone and "dagster/backfill" not in context.run.tags:
            with suppress(NotImplementedError):
                context.instance.wipe_asset_partitions(key, sorted(gone))


def _make(context: AssetExecutionContext, pipeline: Pipeline, name: str) -> tuple[Build, list[str]]:
    """Returns those of the chosen months that have a dictionary: from the first closed window to the last."""
    warehouse, chosen = pipeline.warehouse(context), sorted(context.partition_keys)
    build = warehouse.build(chosen[-1])
    step = getattr(month_steps(build.method), name)
    require_evidence(build, chosen[-1])
    closed = require_closed_months(build)
    months = [month for month in chosen if closed[0] <= month <= closed[-1]]
    if not months:
        raise no_dictionary_error(chosen[-1], closed[0], closed[-1])
    require_current_months(build, step.reads, months)
    computed = make_months(build, step, months, warehouse.only_stale)
    context.log.info(f"Computed {computed:,} months. Any others are up to date, or have no dictionary.")
    return build, months


def _details(build: Build, month: str) -> Iterator[tuple[str, MetadataValue]]:
    con, of_month = build.con, f"FROM fuzzy_dictionary WHERE month = '{month}'"
    yield "dagster/row_count", MetadataValue.int(single_value(con.sql(f"SELECT count(*) {of_month}")))
    yield "query", sql_block(f"SELECT * {of_month}")
    yield "method", MetadataValue.text(build.request.method_name)

    strongest = run_model(con, "dictionary/strongest_terms", month=month, top=_TERMS_SHOWN, price_moves=True)
    terms = [term for (term,) in strongest.select("term").fetchall()]
    headlines = run_model(con, "explain/top_headlines", month=month, top=_TERMS_SHOWN, terms=terms)
    yield "strongest_terms", markdown_table(headlines.columns, headlines.fetchall())

    last = read_last_build(con)
    if last and last.month == month:
        changes = run_model(con, "dictionary/dictionary_changes", month=month)
        rows = changes.fetchall()
        yield "terms_added", MetadataValue.int(sum(before is None for _, before, _ in rows))
        yield "terms_dropped", MetadataValue.int(sum(now is None for _, _, now in rows))
        yield "changed_since_last_time", markdown_table(changes.columns, rows[:_TERMS_SHOWN])
