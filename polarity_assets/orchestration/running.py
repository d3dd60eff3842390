"""Runs a job in this process, on a home's own instance, so that it shows in the UI."""

from datetime import date
from typing import Any

from dagster import JobDefinition

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.build_job import build, older_month
from polarity_assets.orchestration.dead_runs import fail_dead_runs
from polarity_assets.orchestration.instance import open_instance
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.warehouse.connections import storage_errors


def run_build(
    home: HomeFolder, method: str | None = None, until: date | None = None, every_month: bool = False
) -> None:
    flags = {"method": method or "", "until": until.isoformat() if until else "", "every_month": every_month}
    run_job(home, build, {"open_store": {"config": flags}})


def run_older_month(home: HomeFolder, month: str) -> None:
    run_job(home, older_month, {"make_month": {"config": {"month": month}}})


def run_job(home: HomeFolder, job: JobDefinition, op_config: dict[str, Any]) -> None:
    """An error in a step is raised as it is, once the run has been marked as failed."""
    with open_instance(home) as instance, storage_errors(home.store_file):
        fail_dead_runs(home, instance)
        job.execute_in_process(
            run_config={"ops": op_config, "loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
            resources={"warehouse": Warehouse.of(home)},
            instance=instance,
        )
