"""The job behind `polarity build`: the asset graph's steps, then publishing, then the records.

A job of assets covers every pair of its months and stocks and records each as it goes. This one makes
what is stale, and lets the dictionary be used before Dagster has written down each partition.
"""

from datetime import date
from pathlib import Path
from typing import Any

from dagster import Config, In, Nothing, OpDefinition, OpExecutionContext, in_process_executor, job, op
from pydantic import Field

from polarity_assets.orchestration.checks import evaluate_checks
from polarity_assets.orchestration.evaluation import evaluate_dictionary, record_evaluation
from polarity_assets.orchestration.records import forget_old_history, record_partitions
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.progress import log
from polarity_assets.steps.graph import MONTH_STEPS, STEPS, STOCK_STEPS, refresh
from polarity_assets.steps.publishing import add_month, finish, unchanged_build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.last_build import require_published_build

_AFTER = {"after": In(Nothing)}


class BuildFlags(Config):
    method: str = Field("", pattern="^(|reaction|paper)$", description="Empty: as polarity.toml says.")
    until: str = Field("", description="The last day to learn from, as YYYY-MM-DD. Empty: all.")
    every_month: bool = Field(False, description="Also make each older month's dictionary.")


@op(ins=_AFTER, description="Waits for other writers, and settles the method and settings.")
def open_store(warehouse: Warehouse, config: BuildFlags) -> None:
    until = date.fromisoformat(config.until) if config.until else None
    current = warehouse.build(lambda home: Request.of(home, config.method or None, until, config.every_month))
    if last := unchanged_build(current):
        current.done.update((step.name, None) for step in STOCK_STEPS)
        current.done.update((step.name, last.month) for step in MONTH_STEPS)


def _step_op(name: str) -> OpDefinition:
    @op(name=f"refresh_{name}", ins=_AFTER, description=f"Makes the stale partitions of {name}.")
    def refresh_step(warehouse: Warehouse) -> None:
        refresh(warehouse.build(), name)

    return refresh_step


_STEP_OPS = {name: _step_op(name) for name in STEPS}


@op(ins=_AFTER, description="Replaces polarity.duckdb, which all readers use.")
def publish_dictionary(warehouse: Warehouse) -> None:
    if not unchanged_build(warehouse.build()):
        finish(warehouse.build())


@op(ins=_AFTER, description="Records each partition that changed as a materialization.")
def record_changes(context: OpExecutionContext, warehouse: Warehouse) -> None:
    count = record_partitions(context, warehouse.build())
    forget_old_history(context.instance)
    if Path(context.instance.root_directory).resolve() == warehouse.home.dagster_folder:
        warehouse.home.records_done_file.touch()
    log.info(f"Recorded {count:,} changed partitions in Dagster.")


def build_steps(after: Any = None) -> Any:
    """Adds a whole build to the job being defined, and returns the output of its last op."""
    opened = open_store(after=after) if after else open_store()
    outputs: dict[str, Any] = {}
    for name, step in STEPS.items():
        outputs[name] = _STEP_OPS[name](after=[outputs[upstream] for upstream in step.upstream] or opened)
    published = publish_dictionary(after=outputs["fuzzy_dictionary"])
    return record_evaluation(after=record_changes(after=evaluate_dictionary(after=published)))


@job(executor_def=in_process_executor, description="Brings all assets up to date, doing only what changed.")
def build() -> None:
    evaluate_checks(after=build_steps())


class OlderMonth(Config):
    month: str = Field(pattern=r"^\d{4}-\d{2}$", description="YYYY-MM.")


@op(description="Makes a month's dictionary with the last build's method and settings.")
def make_month(warehouse: Warehouse, config: OlderMonth) -> None:
    add_month(warehouse.build(lambda home: Request.repeating(require_published_build(home))), config.month)


@job(
    executor_def=in_process_executor,
    description="Publishes the dictionary as it was known in an older month.",
)
def older_month() -> None:
    record_changes(after=make_month())
