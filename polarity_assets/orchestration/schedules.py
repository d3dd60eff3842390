"""The two schedules of a home that harvests, and their jobs.

Neither job is told a date: each fetches and builds whatever is missing. So the one run that Dagster
starts for the ticks it missed is enough to catch up after any number of days.
"""

from dagster import (
    DagsterRunStatus,
    DefaultScheduleStatus,
    Failure,
    JobDefinition,
    OpExecutionContext,
    RunRequest,
    RunsFilter,
    ScheduleDefinition,
    ScheduleEvaluationContext,
    SkipReason,
    job,
    op,
)

from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.harvest_state import HarvestReport
from polarity_assets.orchestration.build_job import build_steps
from polarity_assets.orchestration.checks import evaluate_checks
from polarity_assets.orchestration.dead_runs import UNDER_WAY, fail_dead_runs
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.settings.file import read_settings


@op(description="Polls every feed.")
def poll_feeds(context: OpExecutionContext, warehouse: Warehouse) -> str:
    from polarity_assets.ingest import harvest

    return _logged(context, harvest.poll_feeds(warehouse.home)) if _has_sources(warehouse.home) else ""


@op(description="Polls every feed, then fetches prices and whatever history is missing.")
def harvest_sources(context: OpExecutionContext, warehouse: Warehouse) -> str:
    from polarity_assets.ingest import harvest

    return _logged(context, harvest.harvest(warehouse.home)) if _has_sources(warehouse.home) else ""


@op(description="Fails the run if a source failed. The other steps do not wait for this one.")
def sources_answered(failures: str) -> None:
    if failures:
        raise Failure(failures, allow_retries=False)


@job(description="Stores what the feeds hold, before they drop it.")
def poll_news() -> None:
    sources_answered(poll_feeds())


@job(description="Harvests, makes what changed, publishes the dictionary and checks it.")
def daily_refresh() -> None:
    failures = harvest_sources()
    sources_answered(failures)
    evaluate_checks(after=build_steps(after=failures))


def schedules(home: HomeFolder) -> list[ScheduleDefinition]:
    sources = read_settings(home.settings_file).sources
    hour, minute = map(int, sources.daily_at.split(":"))
    minutes = "0" if sources.poll_minutes == 60 else f"*/{sources.poll_minutes}"
    return [
        _schedule(home, "news_poll", poll_news, f"{minutes} * * * *"),
        _schedule(home, "daily", daily_refresh, f"{minute} {hour} * * *"),
    ]


def _schedule(home: HomeFolder, name: str, target: JobDefinition, cron: str) -> ScheduleDefinition:
    def unless_running(context: ScheduleEvaluationContext) -> RunRequest | SkipReason:
        fail_dead_runs(home, context.instance)
        unfinished = RunsFilter(job_name=target.name, statuses=[DagsterRunStatus.QUEUED, *UNDER_WAY])
        if context.instance.get_runs_count(unfinished):
            return SkipReason("The last run has not finished yet.")
        return RunRequest()

    return ScheduleDefinition(
        name=name,
        job=target,
        cron_schedule=cron,
        execution_timezone="UTC",
        execution_fn=unless_running,
        default_status=DefaultScheduleStatus.RUNNING if _has_sources(home) else DefaultScheduleStatus.STOPPED,
    )


def _has_sources(home: HomeFolder) -> bool:
    return read_settings(home.settings_file).sources.has_sources


def _logged(context: OpExecutionContext, report: HarvestReport) -> str:
    context.log.info(report.summary())
    for warning in report.warnings():
        context.log.warning(warning)
    return report.failure_message() or ""
