"""What Dagster shows is what happened, whether the command or the UI ran the assets."""

import signal
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest
from dagster import AssetKey, DagsterEventType, DagsterInstance, DagsterRunStatus, Definitions

from polarity_assets.errors import PolarityError
from polarity_assets.methods.reaction.method import ReactionMethod
from polarity_assets.orchestration import grid
from polarity_assets.orchestration.local import instance as local_instance
from polarity_assets.orchestration.local.event_log import ROW_COUNT, BatchingEventLog
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.on_demand import build_if_stale
from polarity_assets.orchestration.partitions import range_tags
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets_tests.given import given_closes, given_news
from polarity_assets_tests.harvesting.stored import column, dictionary, rows
from polarity_assets_tests.orchestration.runs import (
    BY_MONTH,
    BY_STOCK,
    STOCK,
    definitions,
    latest,
    materialize,
    recorded,
    records_of_last_run,
    tick,
    unsynced,
)

CELL, EMPTY_CELL = f"2023-02|{STOCK}", f"2023-03|{STOCK}"


def test_a_build_is_runs_of_the_asset_jobs_that_the_ui_has(built):
    with open_instance(built) as instance:
        runs = instance.get_runs(ascending=True)
    assert [(run.job_name, run.is_success) for run in runs] == [("evidence", True), ("dictionary", True)]
    assert all(definitions(built).resolve_job_def(run.job_name).is_asset_job for run in runs)
    assert len(recorded(built, BY_STOCK)) == 5 * 5 * len(BY_STOCK)
    assert recorded(built, [*BY_MONTH, "glove_vectors"]) == {(name, "2023-04") for name in BY_MONTH}
    (items,) = column(built, f"SELECT count(*) FROM news WHERE month || '|' || ticker = '{CELL}'")
    assert latest(built, "weighted_news", CELL)[ROW_COUNT] == items > 0
    assert latest(built, "weighted_news", EMPTY_CELL)[ROW_COUNT] == 0
    assert unsynced(built) == set()


@pytest.mark.parametrize(
    "interrupt",
    [lambda: signal.raise_signal(signal.SIGINT), Mock(side_effect=RuntimeError("Query interrupted"))],
    ids=["in Python", "in DuckDB"],
)
def test_the_work_is_done_inside_its_step_and_ctrl_c_leaves_a_failed_run(
    unbuilt, polarity, monkeypatch, interrupt
):
    seen = []

    def interrupted(*_):
        with open_instance(unbuilt) as instance:
            (run,) = instance.get_runs()
            started = instance.all_logs(run.run_id, DagsterEventType.STEP_START)
            seen.append((run.status, started[-1].step_key))
        interrupt()

    monkeypatch.setattr(ReactionMethod, "analyse", interrupted)
    assert "Aborted" in polarity("build", "--home", unbuilt.path, fails=True).stderr
    assert seen == [(DagsterRunStatus.STARTED, "analysed_news")]
    with open_instance(unbuilt) as instance:
        assert [run.status for run in instance.get_runs()] == [DagsterRunStatus.FAILURE]


def test_an_import_shows_in_its_cell_and_a_build_clears_all_that_it_made_stale(built, polarity):
    polarity("terms", "--as-of", "2023-02", "--home", built.path)
    assert latest(built, "fuzzy_dictionary")["partition"] == "2023-04"
    assert tick(built, "show_new_data") == []
    with writing(built) as con:
        given_news(con, (STOCK, "2023-03-14", "Veladyne finds fraud again"))

    tick(built, "show_new_data")
    assert records_of_last_run(built, "news_and_prices") == {("news", EMPTY_CELL)}
    assert latest(built, "news", EMPTY_CELL)[ROW_COUNT] == 1
    assert unsynced(built) == {
        ("weighted_news", EMPTY_CELL),
        ("analysed_news", EMPTY_CELL),
        ("evaluation", None),
    }

    build_if_stale(built)
    assert {key for _, key in records_of_last_run(built, "evidence")} == {EMPTY_CELL, f"2023-04|{STOCK}"}
    assert recorded(built, ["fuzzy_dictionary"]) == {("fuzzy_dictionary", m) for m in ("2023-02", "2023-04")}
    assert unsynced(built) == set()


@pytest.mark.slow
def test_a_month_that_lost_its_evidence_goes_and_a_price_with_no_news_leaves_nothing_unsynced(
    built, polarity
):
    polarity("terms", "--as-of", "2023-03", "--home", built.path)
    with writing(built) as con:
        given_news(con, (STOCK, "2023-02-14", "Late recall"))
        given_closes(con, STOCK, {"2023-05-30": 5.0})
    tick(built, "show_new_data")
    build_if_stale(built)
    assert recorded(built, BY_MONTH) == {(name, "2023-04") for name in BY_MONTH}
    assert unsynced(built) == set()


@pytest.mark.parametrize(
    ("asset", "key"), [("analysed_news", CELL), ("binned_corpus", CELL), ("fuzzy_dictionary", "2023-04")]
)
def test_deleted_rows_come_back_when_their_partition_is_materialized(built, asset, key):
    partition = "month || '|' || ticker" if "|" in key else "month"
    query = f"FROM {asset} WHERE {partition} = '{key}'"
    before = rows(built, f"{query} ORDER BY ALL")
    rows(built, f"DELETE {query}")
    materialize(built, [asset], key)
    assert rows(built, f"{query} ORDER BY ALL") == before != []
    assert latest(built, asset, key)[ROW_COUNT] == len(before)


def test_an_asset_makes_only_its_own_partitions_and_names_a_missing_input(unbuilt):
    with pytest.raises(PolarityError, match=f"missing or out of date: weighted_news for {STOCK} in 2023-02"):
        materialize(unbuilt, ["binned_corpus"], CELL)
    materialize(unbuilt, BY_STOCK[2:], CELL)
    assert recorded(unbuilt) == {(name, CELL) for name in BY_STOCK[2:]}
    assert column(unbuilt, "SELECT DISTINCT month || '|' || ticker FROM analysed_news") == [CELL]
    with pytest.raises(PolarityError, match="missing or out of date: weighted_news"):
        materialize(unbuilt, ["guiding_polarity"], "2023-02")
    assert not unbuilt.published_file.exists()


def test_a_jobs_backfill_makes_its_whole_range_and_a_single_cell_only_that(unbuilt):
    job, last = definitions(unbuilt).resolve_job_def("news_and_prices"), f"2023-04|{STOCK}"
    with open_instance(unbuilt) as instance:
        job.execute_in_process(instance=instance, partition_key=CELL)
        assert recorded(unbuilt, ["news"]) == {("news", CELL)}
        # The daemon gives a range the tags of its first partition, less that partition's name.
        tags = {**job.get_tags_for_partition_key(CELL, None), **range_tags(CELL, last)}
        del tags["dagster/partition"]
        job.execute_in_process(instance=instance, tags=tags)
    assert recorded(unbuilt, ["news"]) == {("news", key) for key in (CELL, EMPTY_CELL, last)}


def test_a_month_with_no_dictionary_says_so(built):
    built.settings_file.write_text('[sources]\nstocks = [{ticker = "NEWCO"}]\n')
    materialize(built, ["fuzzy_dictionary"], "2023-04", "2023-05")
    assert latest(built, "fuzzy_dictionary", "2023-05")["note"] == "This month has no dictionary."
    assert latest(built, "fuzzy_dictionary")["partition"] == "2023-04"


def test_materializing_everything_ends_as_a_build_does(unbuilt, built, polarity):
    graph = definitions(unbuilt).resolve_asset_graph()
    cells, months = (
        graph.get(AssetKey(name)).partitions_def.get_partition_keys() for name in ("news", "disseminated")
    )
    assert months == ["2023-02", "2023-03", "2023-04"]
    materialize(unbuilt, BY_STOCK, cells[0], cells[-1])
    materialize(unbuilt, BY_MONTH, months[0], months[-1])
    materialize(unbuilt, ["evaluation"])
    assert dictionary(unbuilt) == dictionary(built)
    assert recorded(unbuilt, BY_STOCK) == recorded(built, BY_STOCK)
    assert latest(unbuilt, "binned_corpus", EMPTY_CELL) == latest(built, "binned_corpus", EMPTY_CELL)
    assert (
        "no dictionary" in polarity("terms", "--as-of", "2023-01", "--home", unbuilt.path, fails=True).stderr
    )


@pytest.mark.slow
def test_a_month_after_the_last_builds_until_gets_its_own_dictionary(unbuilt, built):
    build_if_stale(unbuilt, until=date(2023, 2, 28))
    materialize(unbuilt, BY_MONTH, "2023-04")
    assert dictionary(unbuilt) == dictionary(built)


def test_the_dictionary_shows_the_newest_month_with_its_own_rows_terms_and_sql(built):
    build_if_stale(built, every_month=True)
    shown = latest(built, "fuzzy_dictionary")
    assert shown["partition"] == "2023-04"
    assert shown["dagster/row_count"] == shown[ROW_COUNT] == len(dictionary(built))
    assert "WHERE month = '2023-04'" in shown["query"]
    assert shown["strongest_terms"].count("\n") > 5
    graph = definitions(built).resolve_asset_graph()
    assert graph.get(AssetKey("fuzzy_dictionary")).metadata["dagster/column_lineage"].value.deps_by_column
    assert len(graph.all_group_names) == 1


def test_a_build_says_what_the_news_decided_which_checks_failed_and_that_the_corpus_is_weak(built, polarity):
    rows(built, f"DELETE FROM prices WHERE ticker = '{STOCK}' AND date BETWEEN '2023-01-09' AND '2023-01-20'")
    said = polarity("build", "--home", built.path).stderr
    (learned,) = column(built, "SELECT count(*) FROM fuzzy_dictionary WHERE origin <> 'starter'")
    assert f"This home's news decided {learned:,} of them, the starter" in said
    for text in (said, polarity("build", "--home", built.path).stderr):
        assert f"Check failed on prices, prices_have_no_gaps: 1 row(s), such as ticker {STOCK}" in text
        assert "The corpus is too small" in text


def test_records_that_were_stopped_are_finished_by_the_next_build(built, monkeypatch):
    store = BatchingEventLog._store_materializations

    def stop_at_the_last(self, waiting, facts):
        if waiting[0][0].asset_key == AssetKey("binned_corpus"):
            raise OSError("stopped")
        store(self, waiting, facts)

    with writing(built) as con:
        given_news(con, (STOCK, "2023-03-14", "Veladyne finds fraud again"))
    with monkeypatch.context() as patch, pytest.raises(OSError, match="stopped"):
        patch.setattr(BatchingEventLog, "_store_materializations", stop_at_the_last)
        build_if_stale(built)
    build_if_stale(built)
    assert latest(built, "binned_corpus", EMPTY_CELL)[ROW_COUNT] > 0
    assert unsynced(built) == set()


def test_past_dagsters_limit_whole_months_are_shown(built, monkeypatch):
    monkeypatch.setattr(grid, "MAX_PARTITIONS", 10)
    built.records_done_file.unlink()
    build_if_stale(built)
    assert {key for _, key in records_of_last_run(built, "evidence")} == {f"2023-0{n}" for n in range(1, 6)}
    assert [latest(built, "news", "2023-02")[ROW_COUNT]] == column(
        built, "SELECT count(*) FROM news WHERE month = '2023-02'"
    )


def test_old_history_goes_and_the_grid_stays(built, monkeypatch):
    before = recorded(built)
    monkeypatch.setattr(local_instance, "_HISTORY_KEPT", timedelta(0))
    with open_instance(built) as instance:
        runs = instance.get_run_ids()
        local_instance.forget_old_history(instance)
        assert instance.get_runs_count() == 0
        assert sum(len(instance.all_logs(run)) for run in runs) == len(before) + 1  # The evaluation.
    assert recorded(built) == before


@pytest.mark.parametrize("file", ["history/event_log.db", "history/runs.db", "schedules/schedules.db"])
def test_a_damaged_database_is_named_with_the_way_back(built, polarity, file):
    (built.dagster_folder / file).write_bytes(b"not a database" * 1000)
    built.records_done_file.unlink()
    said = polarity("build", "--home", built.path, fails=True).stderr
    assert "is damaged" in said and "Delete that folder" in said


def test_the_lineage_job_shows_headlines(built_home):
    with reading(built_home) as con:
        own = "SELECT term, headline FROM term_lineage WHERE via = term AND contribution <> 0 ORDER BY ALL"
        term, headline = con.sql(own).fetchall()[0]
    job = definitions(built_home).resolve_job_def("explain_term")
    result = job.execute_in_process({"ops": {"lineage": {"config": {"term": term.upper(), "top": 0}}}})
    (output,) = (event for event in result.all_events if event.is_successful_output)
    shown = output.step_output_data.metadata["news"].value
    assert headline in shown.translate(str.maketrans("", "", "«»\\"))


def test_headlines_stay_text_in_markdown():
    rows = [("![x](http://a.test) <b>|\n# y", "javascript:alert(1)"), ("ok", "https://a.test/a(b)|c")]
    lines = markdown_table(["headline", "link"], rows).value.split("\n")
    assert lines[2] == r"| \!\[x\]\(http\:\/\/a\.test\) \<b\>\| \# y | javascript\:alert\(1\) |"
    assert lines[3] == "| ok | [open](https://a.test/a%28b%29%7Cc) |"


def test_an_empty_home_has_valid_definitions(home):
    Definitions.validate_loadable(definitions(home))


def test_dagster_dev_in_the_checkout_shows_the_homes_history_without_telemetry(built, tmp_path, monkeypatch):
    monkeypatch.setenv("POLARITY_HOME", str(built.path))
    (tmp_path / "dagster.yaml").write_bytes((Path(__file__).parents[2] / "dagster.yaml").read_bytes())
    with DagsterInstance.from_config(str(tmp_path)) as instance:
        assert len(instance.get_materialized_partitions(AssetKey("news"))) == 5 * 5
        assert instance.get_runs_count() == 2
        assert not instance.telemetry_enabled


@pytest.mark.slow
def test_the_signal_is_published_whichever_month_a_backfill_takes_first(built):
    with writing(built) as con:
        given_news(con, (STOCK, "2023-03-31", "Late news"))
    build_if_stale(built, every_month=True)
    tickers = column(built, "SELECT ticker FROM listings ORDER BY ticker")
    for month in ("2023-05", "2023-04", "2023-03", "2023-02", "2023-01"):
        materialize(
            built, ["scored_news", "daily_sentiment"], f"{month}|{tickers[0]}", f"{month}|{tickers[-1]}"
        )
    with reading(built) as con:
        query = "SELECT day FROM daily_sentiment WHERE ticker = ? AND month = '2023-04' ORDER BY day"
        assert con.execute(query, [STOCK]).fetchone() == (date(2023, 4, 3),)
