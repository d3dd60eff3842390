"""The schedules and their jobs, run in this process."""

from datetime import date, datetime

import pytest
from dagster import DagsterRunStatus, DefaultScheduleStatus, build_schedule_context

from polarity_assets.orchestration import dead_runs
from polarity_assets.orchestration.checks import CHECKS
from polarity_assets.orchestration.grid import add_months, this_month
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.last_build import published_build
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.stand_in import Reply
from polarity_assets_tests.harvesting.stored import rows, titles
from polarity_assets_tests.orchestration.runs import definitions, launch, materialize, tick


def run_schedule(home, name):
    defs = definitions(home)
    with open_instance(home) as instance:
        schedule = defs.resolve_schedule_def(name)
        (request,) = schedule.evaluate_tick(build_schedule_context(instance)).run_requests
        return launch(defs, instance, schedule, request)


def checks_of_last_build(home):
    with open_instance(home) as instance:
        run = next(run for run in instance.get_runs() if run.job_name == "dictionary")
        events = [e.dagster_event for e in instance.all_logs(run.run_id) if e.dagster_event]
    outcomes = [e.event_specific_data for e in events if e.event_type_value == "ASSET_CHECK_EVALUATION"]
    return {(each.asset_key.path[0], each.check_name): each.passed for each in outcomes}


def test_the_schedules_follow_the_settings_and_are_on_only_with_sources(home_with):
    homes = home_with(poll_minutes=15, daily_at="06:05"), home_with(stocks=[])
    on, off = (list(definitions(home).schedules) for home in homes)
    assert [(schedule.name, schedule.cron_schedule) for schedule in on + off] == [
        ("news_poll", "*/15 * * * *"),
        ("daily", "5 6 * * *"),
        ("news_poll", "0 * * * *"),
        ("daily", "30 4 * * *"),
    ]
    assert {schedule.default_status for schedule in on} == {DefaultScheduleStatus.RUNNING}
    assert {schedule.default_status for schedule in off} == {DefaultScheduleStatus.STOPPED}


def test_a_poll_stores_the_feeds_and_nothing_else(home_with):
    home = home_with()
    assert run_schedule(home, "news_poll").success
    assert len(titles(home)) == 3
    assert rows(home, "FROM prices") == []


def test_a_job_started_by_hand_sends_nothing_from_a_home_without_sources(server, home_with):
    home = home_with(stocks=[])
    rows(home, "INSERT INTO stocks (ticker, aliases) VALUES ('ACME', [])")
    for name in ("news_poll", "daily"):
        assert run_schedule(home, name).success
    assert server.requests == []


def test_a_failing_feed_stops_neither_the_other_stocks_nor_what_is_downstream(server, home_with):
    home = home_with(feeds=[{"name": "wire", "url": f"{server.address}/wire"}])
    server.scripted["/wire"] = lambda _: Reply(status=500)
    month = this_month()
    result = materialize(home, ["news", "analysed_news"], f"{month}|ACME", f"{month}|BOLT")
    assert len(result.get_asset_materialization_events()) == 2 * 2
    failed = [each.check_name for each in result.get_asset_check_evaluations() if not each.passed]
    assert failed == ["sources_are_fresh"]
    assert len(titles(home)) == 3


@pytest.mark.slow
def test_the_daily_run_catches_up_publishes_and_checks_even_when_a_source_fails(server, home_with):
    stocks = serve_made_up(server, made_up_market(4, date(2023, 5, 1), date(2023, 9, 30)))
    home = home_with(stocks=stocks, feeds=[{"name": "wire", "url": f"{server.address}/wire?key=made-up-key"}])
    server.scripted["/wire"] = lambda _: Reply(status=500)
    server.now = datetime(2023, 7, 25)
    assert run_schedule(home, "daily").success
    assert [result.success for result in tick(home, "build_new_data")] == [True]
    assert published_build(home).month == "2023-07"
    checks = checks_of_last_build(home)
    assert set(checks) == {(check.asset, check.name) for check in CHECKS}
    assert checks["news", "keys_are_unique"] and not checks["news", "sources_are_fresh"]
    assert rows(home, "FROM source_state WHERE error IS NOT NULL")

    server.now = datetime(2023, 9, 25)
    server.scripted["/wire"] = lambda _: Reply(b"<rss version='2.0'></rss>")
    events = run_schedule(home, "daily").get_asset_materialization_events()
    assert {event.partition[:7] for event in events} == {add_months(this_month(), -1), this_month()}
    tick(home, "build_new_data")
    assert published_build(home).month == "2023-09"
    assert not rows(home, "FROM source_state WHERE error IS NOT NULL")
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
    defs = definitions(home)
    job = defs.resolve_job_def("poll_news")
    with open_instance(home) as instance:
        tags = {**job.run_tags, "dagster/schedule_name": "news_poll"}
        earlier = instance.create_run_for_job(job, status=DagsterRunStatus.STARTED, tags=tags)
        with dead_runs.alive(home, earlier.run_id if is_alive else "another"):
            result = defs.resolve_schedule_def("news_poll").evaluate_tick(build_schedule_context(instance))
    assert len(result.run_requests) == runs
