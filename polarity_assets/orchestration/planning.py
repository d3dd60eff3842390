"""Chooses the partitions that a build asks for: those that are stale, and those that Dagster shows so."""

from collections.abc import Collection, Sequence
from itertools import groupby

from dagster import DagsterEventType, DagsterInstance

from polarity_assets.orchestration.grid import add_months, month_and_ticker
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.steps.by_month import dictionary_steps
from polarity_assets.steps.cells import ALL_CELLS, Cells, stale_cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.months import current_months
from polarity_assets.steps.sources import changed_cells
from polarity_assets.steps.step import StockStep

# Dagster compares a partition with those that it is made from only where they are fewer than this.
_COMPARED_BELOW = 100


def due_cells(
    instance: DagsterInstance,
    pipeline: Pipeline,
    build: Build,
    sources: Sequence[str],
    steps: Sequence[StockStep],
) -> Cells | None:
    """One range over every cell that is stale, has no record, or was recorded before an input of it.

    The records find what a killed run left undone, and cells that are empty.
    """
    versions = {pipeline.key(step.name): pipeline.code_version(step) for step in steps}
    if instance.get_latest_materialization_code_versions(versions) != versions:
        return ALL_CELLS
    due = [cell for source in sources for cell in changed_cells(build, source)]
    due += [cell for step in steps for cell in stale_cells(build, step)]
    reads = dict.fromkeys(sources, ()) | {step.name: step.reads for step in steps}
    keys = pipeline.grid.keys()
    records = {name: _records(instance, pipeline, name) for name in set(reads).union(*reads.values())}
    for name, inputs in reads.items():
        own = records[name]
        due += [month_and_ticker(key) for key in keys if key not in own]
        for read in (read for read in inputs if pipeline.partitions(read) is pipeline.cell_partitions):
            due += [month_and_ticker(key) for key in keys if records[read].get(key, 0) > own.get(key, 0) > 0]
    return Cells.covering(due) if due else None


def due_months(
    instance: DagsterInstance, pipeline: Pipeline, build: Build, wanted: Collection[str]
) -> set[str]:
    """The wanted months that are not made, and the stored ones whose record is missing or shows as stale."""
    current, grid = current_months(build)["fuzzy_dictionary"], pipeline.grid
    due = set(wanted) - current
    for step in dictionary_steps(pipeline.method):
        own = _records(instance, pipeline, step.name)
        due |= current - own.keys()
        for read in step.reads:
            if pipeline.partitions(read) is pipeline.month_partitions:
                records = _records(instance, pipeline, read)
                due |= {month for month in current if records.get(month, 0) > own.get(month, 0)}
            elif grid.shows_stocks and len(grid.months) * len(grid.tickers) < _COMPARED_BELOW:
                newest = max(_records(instance, pipeline, read).values(), default=0)
                due |= {month for month in current if newest > own.get(month, 0)}
    return due


def consecutive(months: Collection[str]) -> list[tuple[str, str]]:
    """The first and the last month of each unbroken stretch, oldest first."""
    numbered = enumerate(sorted(months))
    stretches = (list(group) for _, group in groupby(numbered, lambda each: add_months(each[1], -each[0])))
    return [(stretch[0][1], stretch[-1][1]) for stretch in stretches]


def _records(instance: DagsterInstance, pipeline: Pipeline, asset: str) -> dict[str, int]:
    """The place in the event log of each partition's latest materialization."""
    materialized = DagsterEventType.ASSET_MATERIALIZATION
    return dict(instance.get_latest_storage_id_by_partition(pipeline.key(asset), materialized))
