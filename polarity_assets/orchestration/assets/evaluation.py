"""The asset that tests the dictionary on news that it did not learn from."""

from dagster import AssetExecutionContext, AssetsDefinition, MaterializeResult, MetadataValue

from polarity_assets.errors import PolarityError
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.queries.evaluation import refresh_evaluation
from polarity_assets.queries.evaluation.quality import ALL, Quality
from polarity_assets.queries.evaluation.walking import CODE_VERSION, Evaluation
from polarity_assets.safe_text import markdown_text
from polarity_assets.steps.publishing import holds_last_build, publish_build
from polarity_assets.steps.sources import SOURCES


def evaluation_asset(pipeline: Pipeline) -> AssetsDefinition:
    @pipeline.table_asset("evaluation", ("fuzzy_dictionary", *SOURCES), str(CODE_VERSION))
    def evaluation(context: AssetExecutionContext) -> MaterializeResult:
        warehouse = pipeline.warehouse(context)
        build = warehouse.build()
        if not holds_last_build(build):
            raise PolarityError(
                "An input is missing or out of date: the newest month of fuzzy_dictionary. "
                "Materialize that first, or run `polarity build`."
            )
        result = refresh_evaluation(build, warehouse.only_stale)
        publish_build(build)
        return MaterializeResult(metadata=_metadata(result))

    return evaluation


def _metadata(result: Evaluation) -> dict[str, MetadataValue]:
    # Dagster plots a number over time.
    metadata: dict[str, MetadataValue] = {
        f"{row.measure.replace(' ', '_')}_correlation": MetadataValue.float(row.correlation)
        for row in result.rows
        if (row.scorer, row.period) == ("dictionary", ALL) and row.correlation is not None
    }
    if result.warnings:
        metadata["warning"] = MetadataValue.text(" ".join(result.warnings))
    return metadata | {
        "verdict": MetadataValue.md("\n\n".join(map(markdown_text, result.verdict))),
        "held_out_quality": markdown_table(Quality._fields, result.rows),
        "dagster/row_count": MetadataValue.int(len(result.rows)),
    }
