"""An asset's rows change with each table that it has an edge from, and with no other."""

from datetime import date

import pytest
from dagster import AssetKey

from polarity_assets.ingest.demo import store_market
from polarity_assets.methods import meanings
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.steps.by_month import MonthSteps, dictionary_steps, month_steps
from polarity_assets.steps.by_stock import evidence_steps
from polarity_assets.steps.cells import make_cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.months import current_months, make_months
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import writing
from polarity_assets.warehouse.tables import TABLES
from polarity_assets_tests.direct_build import build_directly
from polarity_assets_tests.orchestration.runs import BY_STOCK, definitions

MONTH = "2023-06"


@pytest.fixture
def home(home):
    store_market(home, made_up_market(stock_count=16, end=date(2023, 6, 30)))
    return home


def rows_of(step, home, con, emptied=None):
    """What a step computes when a table has lost its rows. The store is left as it was."""
    con.begin()
    try:
        if emptied:
            con.execute(f"DELETE FROM {emptied}")
        build = Build(home, con, Request.of(home), staged={"listings": ()})
        if step.name in MonthSteps._fields:
            return sorted(step.compute(build, MONTH).to_pylist(), key=lambda row: row["term"])
        con.execute(
            "CREATE OR REPLACE TEMP TABLE scope AS SELECT month, ticker FROM partitions WHERE asset = 'news'"
        )
        con.execute(f"DELETE FROM {step.name}")
        step.compute(build)
        return con.sql(f"FROM {step.name} ORDER BY ALL").fetchall()
    except ValueError, IndexError, KeyError:
        # The step met tables that no longer agree with each other, so it read the emptied one.
        assert emptied
        return None
    finally:
        con.rollback()


@pytest.mark.slow
@pytest.mark.parametrize("method", ["reaction", "paper"])
def test_the_edges_are_the_tables_that_each_step_reads(home, method):
    home.settings_file.write_text(
        f'method = "{method}"\n[paper]\nmin_documents = 2\nguiding_terms_per_bin = 3'
    )
    graph = definitions(home).resolve_asset_graph()
    with writing(home) as con:
        build = Build(home, con, Request.of(home))
        build_directly(build)
        make_months(build, month_steps(build.method).glove_vectors, [MONTH])
        order = [*BY_STOCK, *MonthSteps._fields]
        read, edges = {}, {}
        for step in (*evidence_steps(build.method), *month_steps(build.method)):
            whole, earlier = rows_of(step, home, con), order[: order.index(step.name)]
            read[step.name] = {table for table in earlier if rows_of(step, home, con, table) != whole}
            edges[step.name] = {key.path[0] for key in graph.get(AssetKey(step.name)).parent_keys} & set(
                TABLES
            )
    assert read == edges
    assert ("glove_vectors" in [step.name for step in dictionary_steps(build.method)]) == (method == "paper")


def test_the_prior_is_an_input_of_the_assets_that_have_its_edge(home):
    home.settings_file.write_text('[reaction]\nprior = "words.csv"')
    words = home.path / "words.csv"
    words.write_text("term,score\nwindfall,1\nmishap,-1\n")
    graph = definitions(home).resolve_asset_graph()
    with writing(home) as con:
        build_directly(Build(home, con, Request.of(home)))
        steps = dictionary_steps(Build(home, con, Request.of(home)).method)
        before = {step.name: rows_of(step, home, con) for step in steps}
        words.write_text("term,score\nwindfall,1\nrecall,1\nfraud,0.5\nbeat,-1\n")
        changed = {step.name for step in steps if rows_of(step, home, con) != before[step.name]}
        current = current_months(Build(home, con, Request.of(home)))
    assert changed == {key.path[0] for key in graph.get(AssetKey("prior")).child_keys} != set()
    assert not any(current[name] for name in changed)


def test_the_words_meanings_are_an_input_of_the_assets_that_have_their_edge(home, monkeypatch):
    home.settings_file.write_text('[reaction]\nprior = "none"')
    graph = definitions(home).resolve_asset_graph()
    with writing(home) as con:
        build_directly(Build(home, con, Request.of(home)))
        steps = dictionary_steps(Build(home, con, Request.of(home)).method)
        before = {step.name: rows_of(step, home, con) for step in steps}
        _, table = meanings._readings()
        monkeypatch.setattr(meanings, "_readings", lambda: ({}, table))
        changed = {step.name for step in steps if rows_of(step, home, con) != before[step.name]}
    assert changed == {key.path[0] for key in graph.get(AssetKey("word_meanings")).child_keys}


def test_a_code_version_remakes_its_own_asset_and_not_those_before_it(built, monkeypatch):
    with writing(built) as con:
        build = Build(built, con, Request.of(built))
        assert [make_cells(build, step) for step in evidence_steps(build.method)] == [0, 0, 0]
        monkeypatch.setitem(build.method.code_versions, "analysed_news", 1000)
        build = Build(built, con, Request.of(built))
        assert [make_cells(build, step) for step in evidence_steps(build.method)] == [0, 14, 0]
