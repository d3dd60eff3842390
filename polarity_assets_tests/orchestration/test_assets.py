from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest
from dagster import AssetKey, DagsterEventType, DagsterRunStatus, Definitions, MultiPartitionKey
from dagster._core.workspace.load import load_workspace_process_context_from_yaml_paths

from polarity_assets.ingest.demo import store_market
from polarity_assets.orchestration import partitions, records
from polarity_assets.orchestration.definitions import home_definitions
from polarity_assets.orchestration.event_log import BatchingEventLog
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.running import run_build
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.steps.graph import STEPS
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets_tests.given import given_news

STOCK = "MADE-VELADYNE"


@pytest.fixture
def home(home):
    store_market(home, made_up_market(stock_count=8, end=date(2023, 4, 30)))
    return home


def recorded(home):
    with open_instance(home) as instance:
        return {
            (asset, key) for asset in STEPS for key in instance.get_materialized_partitions(AssetKey(asset))
        }


def stored(home):
    with reading(home) as con:
        rows = con.sql("SELECT asset, concat_ws('|', month, nullif(ticker, '')) FROM partitions").fetchall()
    return {row for row in rows if row[0] in STEPS}


def last_run_records(home):
    with open_instance(home) as instance:
        run = instance.get_runs(limit=1)[0]
        events = instance.all_logs(run.run_id, DagsterEventType.ASSET_MATERIALIZATION)
    assert run.status == DagsterRunStatus.SUCCESS
    return [event.asset_materialization for event in events]


def materialize(home, asset, key=None, tags=None):
    job = home_definitions(home).resolve_implicit_global_asset_job_def()
    with open_instance(home) as instance:
        return job.execute_in_process(
            instance=instance, partition_key=key, asset_selection=[AssetKey(asset)], tags=tags
        )


def test_the_records_of_a_build_are_true_and_only_of_what_changed(home):
    run_build(home, "paper")
    assert recorded(home) == stored(home)
    assert {asset for asset, _ in stored(home)} == set(STEPS)

    with writing(home) as con:
        given_news(con, (STOCK, "2023-03-14", "Veladyne finds fraud again"))
        con.execute("DELETE FROM news WHERE ticker = ? AND month = '2023-01'", [STOCK])
    run_build(home, "paper")
    assert recorded(home) == stored(home)
    by_stock = {event.partition for event in last_run_records(home) if "|" in (event.partition or "")}
    assert by_stock == {f"2023-03|{STOCK}"}


def test_records_that_were_stopped_are_finished_by_the_next_build(home, polarity, monkeypatch):
    store_batch, calls = BatchingEventLog.store_event_batch, Counter()

    def stop_at_the_third(self, events):
        calls["all"] += 1
        if calls["all"] == 3:
            raise OSError("stopped")
        store_batch(self, events)

    monkeypatch.setattr(BatchingEventLog, "store_event_batch", stop_at_the_third)
    polarity("build", "--method", "paper", "--home", home.path, fails=True)
    assert set() < recorded(home) < stored(home)
    polarity("build", "--method", "paper", "--home", home.path)
    assert recorded(home) == stored(home)
    assert "prices" not in {event.asset_key.path[0] for event in last_run_records(home)}


def test_the_dictionary_shows_its_terms_headlines_and_changes(home):
    run_build(home, "paper")
    (event,) = (event for event in last_run_records(home) if event.asset_key.path == ["fuzzy_dictionary"])
    shown = event.metadata
    with reading(home) as con:
        query = "SELECT headline FROM term_lineage JOIN fuzzy_dictionary USING (term) WHERE abs(polarity) = 1"
        assert any(headline in shown["strongest_terms"].value for (headline,) in con.sql(query).fetchall())
    assert "held_out_quality" in shown
    assert shown["terms_added"].value == shown["dagster/row_count"].value > 0
    assert "SELECT" in shown["paper/fuzzy_dictionary.sql"].value
    assert shown["dagster/column_lineage"].value.deps_by_column["polarity"]


def test_one_partition_can_be_materialized_with_the_last_builds_method(home):
    run_build(home, "paper")
    key = MultiPartitionKey({"month": "2023-02", "stock": STOCK})
    (event,) = materialize(home, "weighted_news", key).asset_materializations_for_node("weighted_news")
    assert event.partition == key
    assert event.metadata["dagster/partition_row_count"].value > 0
    assert len(last_run_records(home)) == 1


def test_a_range_of_months_can_be_materialized_in_a_home_that_was_never_built(home):
    tags = {"dagster/asset_partition_range_start": "2023-01", "dagster/asset_partition_range_end": "2023-04"}
    materialize(home, "fuzzy_dictionary", tags=tags)
    assert recorded(home) == stored(home)
    assert sum(asset == "fuzzy_dictionary" for asset, _ in stored(home)) == 4


def test_past_dagsters_limit_whole_months_are_shown(home, monkeypatch):
    run_build(home, "paper")
    monkeypatch.setattr(partitions, "MAX_PARTITIONS", 10)
    run_build(home, "paper")
    assert {key for asset, key in recorded(home) if asset == "news"} == {f"2023-0{n}" for n in range(1, 5)}
    assert materialize(home, "news", "2023-02").success


def test_old_history_goes_and_the_grid_stays(home, monkeypatch):
    run_build(home, "paper")
    run_build(home, "reaction")
    monkeypatch.setattr(records, "_HISTORY_KEPT", timedelta(0))
    with open_instance(home) as instance:
        runs = instance.get_run_ids()
        records.forget_old_history(instance)
        assert instance.get_runs_count() == 0
        assert sum(len(instance.all_logs(run)) for run in runs) == len(stored(home)) + 1  # The evaluation.
    assert recorded(home) == stored(home)


def test_the_lineage_job_shows_headlines(home, build_home):
    build_home(home, "paper")
    with reading(home) as con:
        term, headline = con.sql("SELECT term, headline FROM term_lineage ORDER BY ALL LIMIT 1").fetchall()[0]
    job = home_definitions(home).resolve_job_def("explain_term")
    result = job.execute_in_process({"ops": {"lineage": {"config": {"term": term.upper(), "top": 1000}}}})
    (output,) = (event for event in result.all_events if event.is_successful_output)
    assert headline in output.step_output_data.metadata["news"].value


def test_headlines_stay_text_in_markdown():
    rows = [("![x](http://a.test) <b>|\n# y", "javascript:alert(1)"), ("ok", "https://a.test/a(b)|c")]
    lines = markdown_table(["headline", "link"], rows).value.split("\n")
    assert lines[2] == r"| \!\[x\]\(http\:\/\/a\.test\) \<b\>\| \# y | javascript\:alert\(1\) |"
    assert lines[3] == "| ok | [open](https://a.test/a%28b%29%7Cc) |"


def test_an_empty_home_has_valid_definitions(tmp_path, polarity):
    from polarity_assets.home_folder import HomeFolder

    polarity("init", "--home", tmp_path)
    definitions = home_definitions(HomeFolder.open(tmp_path))
    Definitions.validate_loadable(definitions)
    assert {spec.key.path[0] for spec in definitions.resolve_all_asset_specs()} >= set(STEPS)


def test_workspace_yaml_loads(home, monkeypatch):
    monkeypatch.setenv("POLARITY_HOME", str(home.path))
    workspace = str(Path(__file__).parents[2] / "workspace.yaml")
    with (
        open_instance(home) as instance,
        load_workspace_process_context_from_yaml_paths(instance, [workspace]) as context,
    ):
        graph = context.create_request_context().asset_graph
        assert graph.get(AssetKey("news")).partitions_def.get_num_partitions() == 4 * 8
