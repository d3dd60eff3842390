"""A home's assets, checks and asset jobs: all that a build needs.

No job can mix assets by month and stock with assets by month, so a build is several jobs.
"""

from collections.abc import Iterable
from typing import Any

from dagster import AssetSelection, Definitions, define_asset_job, in_process_executor

from polarity_assets.orchestration.assets.dictionary import dictionary_assets
from polarity_assets.orchestration.assets.evaluation import evaluation_asset
from polarity_assets.orchestration.assets.evidence import evidence_assets
from polarity_assets.orchestration.assets.signal import signal_assets
from polarity_assets.orchestration.assets.sources import source_assets
from polarity_assets.orchestration.checks import asset_checks, check_keys
from polarity_assets.orchestration.dead_runs import home_tags
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.steps.by_month import dictionary_steps
from polarity_assets.steps.by_stock import EvidenceSteps
from polarity_assets.steps.signal_state import SIGNAL_STEPS
from polarity_assets.steps.sources import SOURCES


def assets_and_jobs(pipeline: Pipeline) -> Definitions:
    evidence = [*SOURCES, *EvidenceSteps._fields]
    monthly = [step.name for step in dictionary_steps(pipeline.method)]
    signal = [step.name for step in SIGNAL_STEPS]
    return Definitions(
        assets=[
            *source_assets(pipeline),
            *evidence_assets(pipeline),
            *dictionary_assets(pipeline),
            evaluation_asset(pipeline),
            *signal_assets(pipeline),
        ],
        asset_checks=[asset_checks(pipeline)],
        jobs=[
            asset_job(pipeline, "news_and_prices", SOURCES, "Harvests, or shows what was imported."),
            asset_job(pipeline, "evidence", evidence, "From news and prices to the binned corpus."),
            asset_job(pipeline, "older_months", monthly, "The dictionary as it was known in some months."),
            asset_job(
                pipeline,
                "dictionary",
                [*monthly, "evaluation"],
                "Learns and publishes the dictionary, evaluates it, and runs all checks.",
                with_checks=True,
            ),
            asset_job(pipeline, "signal", signal, "The point-in-time signal."),
        ],
        resources={pipeline.resource_key: Warehouse.of(pipeline.home)},
    )


def asset_job(
    pipeline: Pipeline, name: str, assets: Iterable[str], description: str, with_checks: bool = False
) -> Any:
    selection: AssetSelection = AssetSelection.assets(*map(pipeline.key, assets)).without_checks()
    if with_checks:
        selection |= AssetSelection.checks(*check_keys(pipeline))
    return define_asset_job(pipeline.name(name), selection, **job_options(pipeline, description))


def job_options(pipeline: Pipeline, description: str) -> dict[str, Any]:
    # The store has one writer, and a process for each step would cost more than the step.
    return {"description": description, "executor_def": in_process_executor, "tags": home_tags(pipeline.home)}
