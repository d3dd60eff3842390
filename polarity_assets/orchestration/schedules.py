"""The two schedules of a home that harvests.

Each run fetches whatever is missing. So the one run that Dagster starts for the ticks that it missed is
enough to catch up after any number of days.
"""

from collections.abc import Callable

from dagster import (
    DagsterRunStatus,
    DefaultScheduleStatus,
    RunRequest,
    RunsFilter,
    ScheduleDefinition,
    ScheduleEvaluationContext,
    SkipReason,
)

from polarity_assets.orchestration.dead_runs import UNDER_WAY, fail_dead_runs, home_tags
from polarity_assets.orchestration.grid import Grid, add_months, this_month
from polarity_assets.orchestration.partitions import range_tags
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.resources import DAILY


def schedules(pipeline: Pipeline) -> list[ScheduleDefinition]:
    sources = pipeline.request.settings.sources
    hour, minute = map(int, sources.daily_at.split(":"))
    minutes = "0" if sources.poll_minutes == 60 else f"*/{sources.poll_minutes}"
    return [
        _schedule(pipeline, "news_poll", "poll_news", f"{minutes} * * * *", RunRequest),
        _schedule(pipeline, "daily", "evidence", f"{minute} {hour} * * *", lambda: _daily_run(pipeline)),
    ]


def _daily_run(pipeline: Pipeline) -> RunRequest | SkipReason:
    """This month and the last, in which windows may still close. The build that follows finds any others."""
    grid = pipeline.grid
    if Grid.of(pipeline.home, pipeline.request).shows_stocks != grid.shows_stocks:
        return SkipReason("The home is partitioned in another way now. Reload the code location.")
    month = this_month() if pipeline.harvests else grid.months[-1]
    first, last = max(add_months(month, -1), grid.months[0]), month
    if grid.shows_stocks:
        first, last = f"{first}|{grid.tickers[0]}", f"{last}|{grid.tickers[-1]}"
    return RunRequest(tags=range_tags(first, last) | DAILY)


def _schedule(
    pipeline: Pipeline, name: str, job: str, cron: str, request: Callable[[], RunRequest | SkipReason]
) -> ScheduleDefinition:
    def unless_running(context: ScheduleEvaluationContext) -> RunRequest | SkipReason:
        fail_dead_runs(pipeline.home, context.instance)
        # Only its own runs count: one that a command started is no reason to skip a day.
        tags = {"dagster/schedule_name": pipeline.name(name), **home_tags(pipeline.home)}
        unfinished = RunsFilter(statuses=[DagsterRunStatus.QUEUED, *UNDER_WAY], tags=tags)
        if context.instance.get_runs_count(unfinished):
            return SkipReason("The last run has not finished yet.")
        return request()

    return ScheduleDefinition(
        name=pipeline.name(name),
        job_name=pipeline.name(job),
        cron_schedule=cron,
        execution_timezone="UTC",
        execution_fn=unless_running,
        default_status=DefaultScheduleStatus.RUNNING if pipeline.harvests else DefaultScheduleStatus.STOPPED,
    )
