"""The jobs that ask for no partitions: a whole build, and a poll of the feeds."""

from dataclasses import replace
from datetime import date
from typing import get_args

from dagster import Config, Failure, JobDefinition, OpExecutionContext, job, op
from pydantic import Field

from polarity_assets.orchestration.grid import Grid
from polarity_assets.orchestration.jobs import job_options
from polarity_assets.orchestration.local.instance import forget_old_history
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.running import Runner
from polarity_assets.settings import MethodName
from polarity_assets.settings.file import read_settings
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request


class BuildFlags(Config):
    method: str = Field(
        "", pattern=f"^(|{'|'.join(get_args(MethodName))})$", description="Empty: as polarity.toml says."
    )
    until: str = Field("", description="The last day to learn from, as YYYY-MM-DD. Empty: all.")
    every_month: bool = Field(False, description="Also make each older month's dictionary.")


def build_job(pipeline: Pipeline) -> JobDefinition:
    @op(name=pipeline.name("run_asset_jobs"), required_resource_keys={pipeline.resource_key})
    def run_asset_jobs(context: OpExecutionContext, config: BuildFlags) -> None:
        """Runs each asset job over its stale partitions. Each has a run of its own."""
        home, until = pipeline.home, date.fromisoformat(config.until) if config.until else None
        with pipeline.warehouse(context).get_connection() as con:
            home.records_done_file.unlink(missing_ok=True)
            build = Build(home, con, Request.of(home, config.method or None, until, config.every_month))
            current = replace(pipeline, request=build.request, grid=Grid.read(build))
            for warning in Runner(context.instance, current, build).build_all():
                context.log.warning(warning)
        forget_old_history(context.instance)

    @job(name=pipeline.name("build"), **job_options(pipeline, "`polarity build`: does only what changed."))
    def build() -> None:
        run_asset_jobs()

    return build


def poll_job(pipeline: Pipeline) -> JobDefinition:
    @op(name=pipeline.name("poll_feeds"), required_resource_keys={pipeline.resource_key})
    def poll_feeds(context: OpExecutionContext) -> None:
        """Fails if a feed does, once the others are saved."""
        from polarity_assets.ingest import harvest

        if not read_settings(pipeline.home.settings_file).sources.has_sources:
            return
        report = harvest.poll_feeds(pipeline.home)
        context.log.info(report.summary())
        for warning in report.warnings():
            context.log.warning(warning)
        if failure := report.failure_message():
            raise Failure(failure, allow_retries=False)

    @job(
        name=pipeline.name("poll_news"),
        **job_options(pipeline, "Stores what the feeds hold, before they drop it."),
    )
    def poll_news() -> None:
        poll_feeds()

    return poll_news
