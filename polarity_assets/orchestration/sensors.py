"""Sensors that show what import and harvest have stored, and start a build when new data has come."""

from typing import Any

from dagster import (
    DagsterRunStatus,
    DefaultSensorStatus,
    RunRequest,
    RunsFilter,
    SensorDefinition,
    SensorEvaluationContext,
    SkipReason,
    sensor,
)

from polarity_assets.orchestration.assets.sources import imported
from polarity_assets.orchestration.dead_runs import home_tags
from polarity_assets.orchestration.grid import Grid
from polarity_assets.orchestration.jobs import asset_job
from polarity_assets.orchestration.partitions import range_tags
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.resources import DAILY, REFRESH
from polarity_assets.steps.cells import Cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.sources import SOURCES, changed_cells
from polarity_assets.warehouse.connections import StoreBusyError, reading_store

_ALWAYS_ON: dict[str, Any] = {"minimum_interval_seconds": 10, "default_status": DefaultSensorStatus.RUNNING}


def sensors(pipeline: Pipeline) -> list[SensorDefinition]:
    imports = [_import_upstream(pipeline, source) for source in pipeline.upstream]
    return [_show_new_data(pipeline), _build_new_data(pipeline), *imports]


def _show_new_data(pipeline: Pipeline) -> SensorDefinition:
    @sensor(name=pipeline.name("show_new_data"), job_name=pipeline.name("news_and_prices"), **_ALWAYS_ON)
    def show_new_data(context: SensorEvaluationContext) -> RunRequest | SkipReason:
        """Materializes the cells of news and prices that an import, a harvest or a poll has changed."""
        home = pipeline.home
        written = str(home.store_file.stat().st_mtime_ns) if home.store_file.exists() else None
        if written == context.cursor:
            return SkipReason("Nothing has been written.")
        try:
            with reading_store(home, wait=False) as con:
                build = Build(home, con, pipeline.request)
                if Grid.read(build).keys() != pipeline.grid.keys():
                    return SkipReason("The home has other months or stocks now. Reload the code location.")
                changed = {source: changed_cells(build, source) for source in SOURCES}
        except StoreBusyError:
            return SkipReason("A command or a run is writing.")
        context.update_cursor(written)
        cells = [cell for source in SOURCES for cell in changed[source]]
        if not cells:
            return SkipReason("No news or price has changed.")
        return RunRequest(
            tags=range_tags(*pipeline.grid.key_range(Cells.covering(cells))) | REFRESH,
            asset_selection=[pipeline.key(source) for source in SOURCES if changed[source]],
        )

    return show_new_data


def _build_new_data(pipeline: Pipeline) -> SensorDefinition:
    @sensor(name=pipeline.name("build_new_data"), job_name=pipeline.name("build"), **_ALWAYS_ON)
    def build_new_data(context: SensorEvaluationContext) -> RunRequest | SkipReason:
        """Builds after the daily harvest, and after an import from the team's assets."""
        daily = RunsFilter(tags=DAILY | home_tags(pipeline.home), statuses=[DagsterRunStatus.SUCCESS])
        causes = [run.run_id for run in context.instance.get_runs(daily, limit=1)]
        keys = [pipeline.key(imported(source)) for source in pipeline.upstream]
        imports = list(map(context.instance.get_latest_materialization_event, keys))
        if not all(imports):
            return SkipReason("The news or the prices have yet to be imported.")
        causes += sorted(event.run_id for event in imports if event)
        return _run_once_for(context, " ".join(causes))

    return build_new_data


def _import_upstream(pipeline: Pipeline, source: str) -> SensorDefinition:
    job = asset_job(pipeline, f"import_{source}", [imported(source)], f"Imports the team's {source}.")

    @sensor(name=pipeline.name(f"import_new_{source}"), job=job, **_ALWAYS_ON)
    def import_upstream(context: SensorEvaluationContext) -> RunRequest | SkipReason:
        """Imports the team's asset whenever that is materialized."""
        event = context.instance.get_latest_materialization_event(pipeline.upstream[source])
        return _run_once_for(context, str(event.timestamp) if event else "")

    return import_upstream


def _run_once_for(context: SensorEvaluationContext, cause: str) -> RunRequest | SkipReason:
    if not cause or cause == context.cursor:
        return SkipReason("Nothing new has come.")
    context.update_cursor(cause)
    return RunRequest()
