"""What Dagster's UI shows about held-out quality."""

from dagster import MetadataValue

from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.queries.evaluation.quality import ALL, Quality
from polarity_assets.queries.evaluation.walking import Evaluation
from polarity_assets.safe_text import markdown_text


def quality_metadata(result: Evaluation) -> dict[str, MetadataValue]:
    # Dagster plots a number over time.
    figures: dict[str, MetadataValue] = {
        f"{row.measure.replace(' ', '_')}_correlation": MetadataValue.float(row.correlation)
        for row in result.rows
        if (row.scorer, row.period) == ("dictionary", ALL) and row.correlation is not None
    }
    return figures | {
        "verdict": MetadataValue.md("\n\n".join(map(markdown_text, result.verdict))),
        "held_out_quality": markdown_table(Quality._fields, result.rows),
    }
