"""The schedules and their jobs, run in this process."""

from datetime import date, datetime

import pytest
from dagster import DagsterRunStatus, DefaultScheduleStatus, build_schedule_context

from polarity_assets.orchestration import dead_runs
from polarity_assets.orchestration.checks import CHECKS
from polarity_assets.orchestration.definitions import home_definitions
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.orchestration.schedules import poll_news, schedules
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.last_build import published_build
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.stand_in import Reply
from polarity_assets_tests.harvesting.stored import rows, titles


def run(home, job):
    with open_instance(home) as instance:
        resolved = home_definitions(home).resolve_job_def(job)
        return resolved.execute_in_process(instance=instance, raise_on_error=False)


def test_the_schedules_follow_the_settings_and_are_on_only_with_sources(home_with):
    on, off = schedules(home_with(poll_minutes=15, daily_at="06:05")), schedules(home_with(stocks=[]))
    assert [schedule.cron_schedule for schedule in on + off] == [
        "*/15 * * * *",
        "5 6 * * *",
        "0 * * * *",
        "30 4 * * *",
    ]
    assert {schedule.default_status for schedule in on} == {DefaultScheduleStatus.RUNNING}
    assert {schedule.default_status for schedule in off} == {DefaultScheduleStatus.STOPPED}


def test_a_poll_stores_the_feeds_and_nothing_else(home_with):
    home = home_with()
    assert run(home, "poll_news").success
    assert len(titles(home)) == 3
    assert rows(home, "FROM prices") == []


def test_a_job_started_by_hand_sends_nothing_from_a_home_without_sources(server, home_with):
    home = home_with(stocks=[])
    rows(home, "INSERT INTO stocks VALUES ('ACME', NULL, [], NULL)")
    for job in ("poll_news", "daily_refresh"):
        run(home, job)
    assert server.requests == []


def test_the_daily_run_catches_up_publishes_and_checks_even_when_a_source_fails(server, home_with):
    stocks = serve_made_up(server, made_up_market(12, date(2023, 1, 1), date(2023, 9, 30)))
    home = home_with(stocks=stocks, feeds=[{"name": "wire", "url": f"{server.address}/wire?key=made-up-key"}])
    server.scripted["/wire"] = lambda _: Reply(b"<rss version='2.0'></rss>")
    server.now = datetime(2023, 7, 25)
    assert run(home, "daily_refresh").success
    assert published_build(home).month == "2023-07"

    server.now = datetime(2023, 9, 25)
    server.scripted["/wire"] = lambda _: Reply(status=500)
    result = run(home, "daily_refresh")

    assert published_build(home).month == "2023-09"
    (failure,) = result.get_step_failure_events()
    assert "feed wire: HTTP 500" in failure.event_specific_data.error.message
    checks = {
        (one.asset_key.path[0], one.check_name): one.passed for one in result.get_asset_check_evaluations()
    }
    assert set(checks) == {(check.asset, check.name) for check in CHECKS}
    assert checks["news", "keys_are_unique"] and not checks["news", "sources_are_fresh"]
    files = [file for file in home.path.rglob("*") if file.is_file() and file != home.settings_file]
    assert [file for file in files if b"made-up-key" in file.read_bytes()] == []


@pytest.mark.parametrize(
    ("age_allowed", "is_alive", "runs"),
    [(600, False, 0), (0, True, 0), (0, False, 1)],
    ids=["starting", "running", "never started"],
)
def test_a_tick_waits_only_for_a_run_that_may_be_alive(age_allowed, is_alive, runs, home_with, monkeypatch):
    monkeypatch.setattr(dead_runs, "START_UP_SECONDS", age_allowed)
    home = home_with()
    with open_instance(home) as instance:
        resolved = home_definitions(home).resolve_job_def(poll_news.name)
        earlier = instance.create_run_for_job(resolved, status=DagsterRunStatus.STARTED)
        with dead_runs.alive(home, earlier.run_id if is_alive else "another"):
            tick = schedules(home)[0].evaluate_tick(build_schedule_context(instance))
    assert len(tick.run_requests) == runs
