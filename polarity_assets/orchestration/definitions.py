"""Everything that Dagster is told about a home."""

from dagster import Definitions, in_process_executor, mem_io_manager

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.assets import pipeline_assets
from polarity_assets.orchestration.build_job import build, older_month
from polarity_assets.orchestration.checks import asset_checks
from polarity_assets.orchestration.evaluation import evaluation_asset
from polarity_assets.orchestration.lineage_job import explain_term
from polarity_assets.orchestration.partitions import Grid
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.orchestration.schedules import daily_refresh, poll_news, schedules
from polarity_assets.orchestration.scorer_asset import scorer_assets
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import latest_state


def home_definitions(home: HomeFolder) -> Definitions:
    with latest_state(home) as con:
        grid = Grid.read(con)
    request = Request.continuing(home)
    return Definitions(
        assets=[
            *pipeline_assets(grid, request),
            evaluation_asset(request),
            *scorer_assets(request.settings.scorer),
        ],
        asset_checks=asset_checks(),
        jobs=[build, older_month, explain_term, poll_news, daily_refresh],
        schedules=schedules(home),
        resources={"warehouse": Warehouse.of(home), "io_manager": mem_io_manager},
        # The store has one writer, and a process for each step would cost more than the step.
        executor=in_process_executor,
    )
