"""Runs a build in this process: each asset job in turn, over the partitions that are due."""

import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dagster import (
    DagsterExecutionInterruptedError,
    DagsterInstance,
    ExecuteInProcessResult,
    ResourceDefinition,
)

from polarity_assets.errors import PolarityError
from polarity_assets.orchestration.checks import check_keys
from polarity_assets.orchestration.dead_runs import alive
from polarity_assets.orchestration.grid import Grid, add_months, month_and_ticker
from polarity_assets.orchestration.jobs import assets_and_jobs
from polarity_assets.orchestration.partitions import range_tags
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.planning import consecutive, due_cells, due_months
from polarity_assets.orchestration.resources import REFRESH, Warehouse
from polarity_assets.steps.by_stock import closed_months, evidence_steps
from polarity_assets.steps.cells import Cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.publishing import holds_last_build
from polarity_assets.steps.signal_state import SIGNAL_STEPS, has_current_signal, keeps_signal
from polarity_assets.steps.sources import SOURCES

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


@dataclass
class Runner:
    """Its caller holds the store from the first run to the last. A step's error is raised as it is."""

    instance: DagsterInstance
    pipeline: Pipeline
    build: Build

    @classmethod
    def of(cls, instance: DagsterInstance, build: Build) -> Runner:
        return cls(instance, Pipeline(build.home, build.request, Grid.read(build)), build)

    def build_all(self) -> list[str]:
        """Returns what the user should know: the checks that failed, and whether the corpus is weak."""
        self._make_evidence()
        with_signal = keeps_signal(self.build.con)
        every_month = with_signal or self.build.request.every_month
        result = self._make_months(closed_months(self.build) if every_month else [], "dictionary")
        if with_signal:
            self._make_signal()
        return list(self._warnings(result))

    def add_months(self, months: Collection[str]) -> None:
        """Beside the last build's, and from the same evidence where that is still whole."""
        if not holds_last_build(self.build):
            self._make_evidence()
        self._make_months(months, "older_months")

    def add_signal(self) -> None:
        if not holds_last_build(self.build):
            self._make_evidence()
        self._make_months(closed_months(self.build), "older_months", publishes=False)
        self._make_signal()

    def _make_evidence(self) -> None:
        steps = evidence_steps(self.build.method)
        if cells := due_cells(self.instance, self.pipeline, self.build, SOURCES, steps):
            self._run("evidence", *self.pipeline.grid.key_range(cells))
            # Only now is it certain in which months windows close.
            if (grid := Grid.read(self.build)) != self.pipeline.grid:
                self.pipeline = replace(self.pipeline, grid=grid)

    def _make_months(
        self, wanted: Collection[str], job: str, publishes: bool = True
    ) -> ExecuteInProcessResult:
        """The newest month comes last, so that the UI shows it. With no month at all, its run says why."""
        newest = max(closed_months(self.build), default=self.pipeline.grid.learned_months[-1])
        *older, last = consecutive({*due_months(self.instance, self.pipeline, self.build, wanted), newest})
        for stretch in older:
            self._run("older_months", *stretch, publishes=False)
        return self._run(job, *last, publishes=publishes)

    def _make_signal(self) -> None:
        grid = self.pipeline.grid
        cells = due_cells(self.instance, self.pipeline, self.build, (), SIGNAL_STEPS)
        if cells is None and has_current_signal(self.build.con):
            return
        cells = cells or Cells.covering([month_and_ticker(grid.keys()[-1])])
        # An item that changes can belong to the first session of the next month.
        last_month = add_months(min(cells.last_month, grid.months[-1]), 1)
        self._run("signal", *grid.key_range(cells._replace(last_month=last_month)))
        if not has_current_signal(self.build.con):
            raise PolarityError("Some of the signal is still out of date. Run `polarity build` to finish it.")

    def _run(self, job: str, first_key: str, last_key: str, publishes: bool = True) -> ExecuteInProcessResult:
        pipeline, run_id = self.pipeline, str(uuid.uuid4())
        definition = assets_and_jobs(pipeline).resolve_job_def(pipeline.name(job))
        warehouse = ResourceDefinition.hardcoded_resource(Warehouse.refreshing(self.build, publishes))
        with alive(pipeline.home, run_id), _plain_interrupts():
            return definition.execute_in_process(
                run_config=_QUIET,
                instance=self.instance,
                tags=range_tags(first_key, last_key) | REFRESH,
                resources={pipeline.resource_key: warehouse},
                run_id=run_id,
            )

    def _warnings(self, result: ExecuteInProcessResult) -> Iterator[str]:
        checks = check_keys(self.pipeline)
        for outcome in result.get_asset_check_evaluations():
            if not outcome.passed:
                yield checks[outcome.asset_check_key].failure_message(outcome.metadata)
        for event in result.get_asset_materialization_events():
            if warning := event.materialization.metadata.get("warning"):
                yield str(warning.value)


@contextmanager
def _plain_interrupts() -> Iterator[None]:
    """Dagster has an error of its own for Ctrl-C, which a command or a notebook would not know."""
    try:
        yield
    except DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None
