"""`polarity ui` as a real process, with Dagster's real web server and daemon."""

import json
import socket
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta

import psutil
import pytest
from curl_cffi import CurlError, post
from dagster import DagsterRunStatus, RunsFilter
from dagster._core.scheduler.instigation import InstigatorType, ScheduleInstigatorData

from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.last_build import published_build
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.processes import finished, start
from polarity_assets_tests.harvesting.stand_in import Story
from polarity_assets_tests.harvesting.stored import titles

PARTITIONS = '{assetNodeOrError(assetKey: {path: ["news"]}) {... on AssetNode {partitionKeys}}}'
MATERIALIZE = """mutation {launchPartitionBackfill(backfillParams:
    {assetSelection: [{path: ["news"]}], partitionNames: BLOCK}) {__typename}}""".replace(
    "BLOCK", json.dumps([f"2023-0{month}|{stock}" for month in (3, 4) for stock in ("NEWCO", "NEWER")])
)


def eventually(condition):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return result


@contextmanager
def ui(home, killed=False):
    """Gives a function that asks the web server. Afterwards, no process may be left."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(query):
        assert process.poll() is None, process.stderr.read()
        with suppress(CurlError):
            return post(f"http://127.0.0.1:{port}/graphql", json={"query": query}).text
        return ""

    process = start("ui", "--port", port, "--home", home.path)
    try:
        eventually(lambda: "partitionKeys" in ask(PARTITIONS))
        yield ask
    finally:
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill() if killed else process.terminate()
        messages = process.communicate(timeout=600)[1] if killed else finished(process)
    assert "Traceback" not in messages and "DEBUG" not in messages
    eventually(lambda: not any(map(is_running, family)))


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def statuses(instance, job):
    return [run.status for run in instance.get_runs(RunsFilter(job_name=job))]


def test_a_port_in_use_is_named(server, home_with, polarity):
    result = polarity("ui", "--port", server.server_port, "--home", home_with().path, fails=True)
    assert "--port" in result.stderr


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to stop it with")
def test_days_off_a_killed_run_a_new_stock_and_a_partition(server, home_with, polarity):
    stocks = serve_made_up(server, made_up_market(12, date(2023, 1, 1), date(2023, 9, 30)))
    server.searchable["Newco"] = [Story(datetime(2023, 3, 9), "Newco lists")]
    home = home_with(
        stocks=stocks, history=["google"], daily_at=f"{datetime.now(UTC) - timedelta(hours=6):%H:%M}"
    )
    polarity("harvest", "--home", home.path)
    with open_instance(home) as instance:
        with ui(home) as ask:
            assert "already running" in polarity("ui", "--home", home.path, fails=True).stderr
            eventually(lambda: len(instance.all_instigator_state()) == 4)
            settings = home.settings_file.read_text("utf-8")
            added = settings.replace(
                "\nstocks = [", '\nstocks = [{ticker = "NEWCO", name = "Newco"}, {ticker = "NEWER"}, '
            )
            home.settings_file.write_text(added, "utf-8")
            server.closes["NEWCO"] = server.closes["NEWER"] = server.closes["ACME"]
            eventually(lambda: "2023-03|NEWCO" in ask(PARTITIONS))
            assert "LaunchBackfillSuccess" in ask(MATERIALIZE)
            (backfill,) = eventually(
                lambda: [each for each in instance.get_backfills() if each.backfill_end_timestamp]
            )
            assert statuses(instance, "__ASSET_JOB") == [DagsterRunStatus.SUCCESS], backfill.error
            assert titles(home, "NEWCO") == ["Newco lists"]

        with start("build", "--home", home.path) as build:
            eventually(
                lambda: (
                    DagsterRunStatus.STARTED in statuses(instance, "dictionary")
                    and any((home.dagster_folder / "running").iterdir())
                )
            )
            build.kill()

        three_days_ago = time.time() - 3 * 86400
        for state in instance.all_instigator_state(instigator_type=InstigatorType.SCHEDULE):
            switched_off = ScheduleInstigatorData(state.instigator_data.cron_schedule, three_days_ago)
            instance.update_instigator_state(state.with_data(switched_off))
        with ui(home, killed=True):
            eventually(lambda: statuses(instance, "build") == [DagsterRunStatus.SUCCESS])
            eventually(lambda: DagsterRunStatus.SUCCESS in statuses(instance, "poll_news"))
        assert statuses(instance, "dictionary") == [DagsterRunStatus.SUCCESS, DagsterRunStatus.FAILURE]
    assert published_build(home).month == "2023-09"
