"""A home joins a team's definitions, on a stock instance."""

from dagster import (
    AssetKey,
    DagsterInstance,
    DagsterRunStatus,
    Definitions,
    FilesystemIOManager,
    ScheduleDefinition,
    asset,
    build_schedule_context,
    build_sensor_context,
    define_asset_job,
    multiprocess_executor,
)

from polarity_assets.orchestration import dead_runs, polarity_definitions
from polarity_assets.orchestration.local.ui import _definitions_depend_on
from polarity_assets.warehouse.connections import writing
from polarity_assets_tests.given import given_closes
from polarity_assets_tests.harvesting.stored import dictionary
from polarity_assets_tests.orchestration.runs import launch


def team_definitions(source=None):
    """With the names that a home has when it stands alone."""

    def table(query):
        with writing(source) as con:
            return con.sql(query).df()

    @asset
    def news():
        return table(
            "SELECT ticker, coalesce(published_at::VARCHAR, published_on::VARCHAR) AS date, title FROM news"
        )

    @asset
    def prices():
        return table("SELECT ticker, date, close, adj_close FROM prices")

    build = define_asset_job("build", [news, prices])
    return Definitions(
        assets=[news, prices],
        jobs=[build],
        schedules=[ScheduleDefinition(name="daily", job=build, cron_schedule="0 0 * * *")],
        resources={"warehouse": "theirs", "io_manager": FilesystemIOManager()},
        executor=multiprocess_executor,
    )


def test_two_homes_and_a_team_share_one_code_location(built, unbuilt):
    ours = polarity_definitions(built.path)
    assert ours.executor is None and list(ours.resources) == ["polarity_warehouse"]
    team = team_definitions()
    merged = Definitions.merge(team, ours, polarity_definitions(unbuilt.path, key_prefix=["us", "small"]))
    Definitions.validate_loadable(merged)
    assert merged.resolve_schedule_def("us_small_daily").job_name == "us_small_evidence"
    assert merged.resolve_asset_graph().has(AssetKey(["polarity", "fuzzy_dictionary"]))


def test_loading_waits_for_no_writer_and_finds_the_same_partitions(unbuilt):
    def keys():
        spec = polarity_definitions(unbuilt.path).resolve_asset_graph().get(AssetKey(["polarity", "news"]))
        return spec.partitions_def.get_partition_keys()

    free = keys()
    with writing(unbuilt):
        assert keys() == free
    assert len(free) == 5 * 5

    # `polarity ui` sees a new stock, and a build takes the store before the reload has ended.
    with writing(unbuilt) as con:
        given_closes(con, "NEWCO", {"2023-03-01": 5.0})
    _definitions_depend_on(unbuilt)
    with writing(unbuilt):
        assert len(keys()) == 5 * 6


def test_news_and_prices_come_from_the_teams_assets(home, unbuilt):
    team = team_definitions(unbuilt)
    defs = Definitions.merge(team, polarity_definitions(home.path, news="news", prices=team.assets[1]))

    def tick(name):
        sensor = defs.resolve_sensor_def(f"polarity_{name}")
        requests = sensor.evaluate_tick(build_sensor_context(instance, definitions=defs)).run_requests
        return [launch(defs, instance, sensor, request).success for request in requests]

    with DagsterInstance.ephemeral() as instance:
        assert tick("import_new_news") == tick("build_new_data") == []
        defs.resolve_job_def("build").execute_in_process(instance=instance)
        assert (tick("import_new_news"), tick("build_new_data")) == ([True], [])
        assert tick("import_new_prices") == tick("build_new_data") == [True]
        assert len(instance.get_materialized_partitions(AssetKey(["polarity", "binned_corpus"]))) == 5 * 5
        assert instance.get_materialized_partitions(AssetKey(["polarity", "fuzzy_dictionary"])) == {"2023-04"}
    assert dictionary(home)


def test_a_tick_fails_only_the_dead_runs_of_its_own_home(built, unbuilt, tmp_path, monkeypatch):
    team = team_definitions()
    defs = Definitions.merge(
        team, polarity_definitions(built.path), polarity_definitions(unbuilt.path, "other")
    )
    monkeypatch.setattr(dead_runs, "START_UP_SECONDS", 0)
    with DagsterInstance.local_temp(str(tmp_path), {"telemetry": {"enabled": False}}) as instance:
        runs = {
            name: instance.create_run_for_job(job, status=DagsterRunStatus.STARTED, tags=job.run_tags).run_id
            for name, job in {
                "theirs": defs.resolve_job_def("build"),
                "another home's": defs.resolve_job_def("other_build"),
                "alive": defs.resolve_job_def("polarity_build"),
                "never started": defs.resolve_job_def("polarity_build"),
                "killed": defs.resolve_job_def("build"),
            }.items()
        }
        with dead_runs.alive(built, runs["alive"]):
            # What a killed process leaves: its marker, with no lock on it.
            (built.dagster_folder / "running" / f"{runs['killed']}_1").touch()
            defs.resolve_schedule_def("polarity_daily").evaluate_tick(build_schedule_context(instance))
        failed = {name for name, run in runs.items() if instance.get_run_by_id(run).is_failure}
    assert failed == {"never started", "killed"}
