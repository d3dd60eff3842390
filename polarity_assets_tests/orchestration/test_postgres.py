"""Homes in a team's deployment: Postgres, a code server and the daemon. `.ci/postgres` runs this."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from dagster import AssetKey, DagsterInstance, DagsterRunStatus, Definitions, RunsFilter
from dagster._core.scheduler.instigation import ScheduleInstigatorData

from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.orchestration import polarity_definitions
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.last_build import published_build
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.stand_in import StandIn
from polarity_assets_tests.orchestration.test_team import team_definitions

POSTGRES = os.environ.get("POLARITY_TEST_POSTGRES")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not POSTGRES, reason="needs the server of .ci/postgres")]


def deployment():
    """What the code server loads: one home that takes the team's tables, and one that harvests."""
    folder = os.environ["DAGSTER_HOME"]
    return Definitions.merge(
        team_definitions(HomeFolder.open(f"{folder}/source")),
        polarity_definitions(f"{folder}/fed", news="news", prices="prices"),
        polarity_definitions(f"{folder}/harvesting", key_prefix="harvested"),
    )


@contextmanager
def service(log, *arguments):
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True) as process:
        try:
            yield
        finally:
            process.terminate()
            # Dagster handles SIGTERM as it does SIGINT, which a shell's background job ignores.
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            # A code server's children outlive it while they have runs.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_the_daemon_builds_from_the_teams_assets_and_on_schedule(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    monkeypatch.setenv("DAGSTER_HOME", str(tmp_path))
    config = {"storage": {"postgres": {"postgres_url": POSTGRES}}, "telemetry": {"enabled": False}}
    (tmp_path / "dagster.yaml").write_text(json.dumps(config))
    location = {"grpc_server": {"host": "127.0.0.1", "port": port, "location_name": "team"}}
    (tmp_path / "workspace.yaml").write_text(json.dumps({"load_from": [location]}))
    (tmp_path / "team.py").write_text(f"from {__name__} import deployment\ndefs = deployment()\n")

    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "services.log").open("w"))
        store_market(create_home(tmp_path / "source"), made_up_market(4, end=date(2023, 3, 31)))
        fed = create_home(tmp_path / "fed")
        server = stack.enter_context(StandIn())
        today = datetime.now(UTC)
        stocks = serve_made_up(server, made_up_market(4, today.date() - timedelta(50), today.date()))
        sources = {"stocks": stocks, "stock_feeds": ["yahoo"], "history": []}
        daily_at = f"{today - timedelta(hours=6):%H:%M}"
        harvesting = create_home(tmp_path / "harvesting", server.settings(**sources, daily_at=daily_at))

        instance = stack.enter_context(DagsterInstance.get())
        theirs = deployment().resolve_job_def("build")
        theirs.execute_in_process(instance=instance)
        long_running = instance.create_run_for_job(theirs, status=DagsterRunStatus.STARTED)

        def eventually(condition):
            deadline = time.monotonic() + 600
            while not (result := condition()):
                failed = instance.get_runs(RunsFilter(statuses=[DagsterRunStatus.FAILURE]))
                assert not failed and time.monotonic() < deadline, (tmp_path / "services.log").read_text()
                time.sleep(1)
            return result

        def succeeded(job):
            return instance.get_runs_count(RunsFilter(job_name=job, statuses=[DagsterRunStatus.SUCCESS]))

        code = ["--python-file", tmp_path / "team.py", "--working-directory", Path(__file__).parents[2]]
        address = ["--host", "127.0.0.1", "--port", str(port)]
        stack.enter_context(service(log, "dagster", "code-server", "start", *code, *address))
        eventually(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0)
        daemon = ("dagster._daemon", "run", "--workspace", tmp_path / "workspace.yaml")
        with service(log, *daemon):
            (daily,) = eventually(
                lambda: [each for each in instance.all_instigator_state() if each.name == "harvested_daily"]
            )
        # As if the daemon had then been off for a day.
        missed = ScheduleInstigatorData(daily.instigator_data.cron_schedule, time.time() - 86400)
        instance.update_instigator_state(daily.with_data(missed))
        stack.enter_context(service(log, *daemon))
        eventually(lambda: succeeded("polarity_build") and succeeded("harvested_build"))

        assert published_build(fed).month == "2023-03"
        assert len(instance.get_materialized_partitions(AssetKey(["polarity", "binned_corpus"]))) == 3 * 4
        months = instance.get_materialized_partitions(AssetKey(["harvested", "fuzzy_dictionary"]))
        assert months == {published_build(harvesting).month}
        assert instance.get_run_by_id(long_running.run_id).status == DagsterRunStatus.STARTED
