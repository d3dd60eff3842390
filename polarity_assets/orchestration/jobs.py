"""The asset jobs. No job can mix assets by month and stock with assets by month, so a build is several."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from dagster import AssetKey, AssetSelection, define_asset_job, in_process_executor

from polarity_assets.orchestration.checks import check_keys
from polarity_assets.orchestration.dead_runs import home_tags
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.steps.by_month import dictionary_steps
from polarity_assets.steps.by_stock import EvidenceSteps
from polarity_assets.steps.signal_state import SIGNAL_STEPS
from polarity_assets.steps.sources import SOURCES


class AssetJobs(NamedTuple):
    sources: Any
    evidence: Any
    older_months: Any
    dictionary: Any
    signal: Any


def asset_jobs(pipeline: Pipeline) -> AssetJobs:
    monthly = [step.name for step in dictionary_steps(pipeline.method)]
    checks = AssetSelection.checks(*check_keys(pipeline))
    return AssetJobs(
        asset_job(pipeline, "news_and_prices", SOURCES, "Harvests, or shows what was imported."),
        asset_job(
            pipeline,
            "evidence",
            [*SOURCES, *EvidenceSteps._fields],
            "From news and prices to the binned corpus, by month and stock.",
        ),
        asset_job(pipeline, "older_months", monthly, "The dictionary as it was known in some months."),
        asset_job(
            pipeline,
            "dictionary",
            [*monthly, "evaluation"],
            "Learns and publishes the dictionary, evaluates it, and runs all checks.",
            checks,
        ),
        asset_job(pipeline, "signal", [step.name for step in SIGNAL_STEPS], "The point-in-time signal."),
    )


def asset_job(
    pipeline: Pipeline,
    name: str,
    assets: Iterable[str],
    description: str,
    checks: AssetSelection | None = None,
) -> Any:
    keys: list[AssetKey] = [pipeline.key(asset) for asset in assets]
    selection = AssetSelection.assets(*keys).without_checks()
    return define_asset_job(
        pipeline.name(name), selection | checks if checks else selection, **job_options(pipeline, description)
    )


def job_options(pipeline: Pipeline, description: str) -> dict[str, Any]:
    # The store has one writer, and a process for each step would cost more than the step.
    return {"description": description, "executor_def": in_process_executor, "tags": home_tags(pipeline.home)}
