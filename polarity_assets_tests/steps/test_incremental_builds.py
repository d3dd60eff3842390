"""A build makes only what changed, and ends as one build over the same data would."""

import shutil
from dataclasses import replace
from datetime import date, timedelta

import pyarrow.compute as pc
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.methods.reaction.method import ReactionMethod
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.steps import cells
from polarity_assets.steps.by_month import MonthSteps
from polarity_assets.steps.by_stock import EvidenceSteps, evidence_steps
from polarity_assets.steps.context import Build
from polarity_assets.steps.publishing import unchanged_build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets_tests.given import given_closes, given_news, given_stock

METHODS = pytest.mark.parametrize("method", ["paper", "reaction"])
STOCK = "MADE-VELADYNE"
STEPS = ("prices", "news", *EvidenceSteps._fields, *MonthSteps._fields)


def refresh(build, asset):
    cells.make_cells(build, getattr(evidence_steps(build.method), asset))


@pytest.fixture(scope="module")
def market():
    return made_up_market(stock_count=12)


def up_to(market, day):
    news, prices = market.news, market.prices
    return replace(
        market,
        news=news.filter(pc.field("published_on") <= day),
        prices=prices.filter(pc.field("date") <= day),
    )


def contents(home, tables=STEPS, month=None):
    with reading(home) as con:
        where = f"WHERE month = '{month}'" if month else ""
        columns = "COLUMNS(lambda name: name <> 'first_seen')"
        return {t: con.sql(f"SELECT {columns} FROM {t} {where} ORDER BY ALL").fetchall() for t in tables}


def remade_by(change, home, build_home, method="paper"):
    """For each asset, the partitions whose inputs the change touched."""

    def fingerprints():
        build_home(home, method)
        with reading(home) as con:
            return set(con.sql("SELECT asset, month, ticker, inputs FROM partitions").fetchall())

    before = fingerprints()
    with writing(home) as con:
        change(con)
    remade = {}
    for asset, month, ticker, _ in fingerprints() - before:
        remade.setdefault(asset, set()).add((month, ticker))
    return remade


@METHODS
def test_building_in_stages_equals_one_build(tmp_path, market, build_home, method, monkeypatch):
    whole, staged = create_home(tmp_path / "whole"), create_home(tmp_path / "staged")
    store_market(whole, market)
    build_home(whole, method)
    monkeypatch.setattr(cells, "_BATCH_ITEMS", 300)
    for day in (date(2023, 6, 30), date(2023, 11, 30), date(2023, 12, 31)):
        part = up_to(market, day)
        store_market(staged, replace(part, news=part.news[::-1]))
        build_home(staged, method)
    pooled = MonthSteps._fields
    by_month_and_stock = set(STEPS) - set(pooled)
    assert contents(staged, by_month_and_stock) == contents(whole, by_month_and_stock)
    assert contents(staged, pooled, "2023-12") == contents(whole, pooled, "2023-12")
    assert contents(whole)["fuzzy_dictionary"]


@METHODS
@pytest.mark.slow
def test_each_day_after_a_months_end_closes_its_windows_as_one_build_would(tmp_path, market, method):
    def weighted(home, part):
        store_market(home, part)
        with writing(home) as con:
            refresh(Build(home, con, Request.of(home, method)), "weighted_news")
            return con.sql("FROM weighted_news ORDER BY ALL").fetchall()

    # One stock has no prices for a while, so its news first waits for them and then misses them.
    halted = (pc.field("ticker") == STOCK) & pc.field("date").isin(
        [date(2023, 3, day) for day in range(1, 9)]
    )
    market = replace(market, prices=market.prices.filter(~halted))
    daily = create_home(tmp_path / "daily")
    for home in (daily, empty := create_home(tmp_path / "empty")):
        home.settings_file.write_text("[paper]\nwindow_days = 4")
    with writing(daily) as con, writing(empty) as other:
        for each in (con, other):
            given_news(each, (STOCK, "2023-02-28", "Last day"), ("MADE-OTHER", "2023-02-28T23:30", "Late"))
    for day in (date(2023, 2, 28) + timedelta(days) for days in (0, 1, 2, 3, 6, 7, 9)):
        at_once = HomeFolder(shutil.copytree(empty.path, tmp_path / str(day)))
        assert weighted(daily, up_to(market, day)) == weighted(at_once, up_to(market, day))


def test_a_price_in_mid_month_weighs_no_earlier_month_again(home, market, build_home):
    store_market(home, up_to(market, date(2023, 3, 14)))
    remade = remade_by(
        lambda con: given_closes(con, STOCK, {"2023-03-15": 5.0}), home, build_home, "reaction"
    )
    assert {month for month, _ in remade["weighted_news"]} == {"2023-03"}


def test_an_item_is_analysed_again_only_when_its_partition_lost_one_or_the_name_changed(
    market_home, monkeypatch
):
    analyse, titles = ReactionMethod.analyse, []

    def analysed_after(change):
        titles.clear()
        with writing(market_home) as con:
            change(con)
            refresh(Build(market_home, con, Request.of(market_home, "reaction")), "analysed_news")
            stored, analysed = (
                con.sql(f"SELECT ticker, item_id FROM {table} ORDER BY ALL").fetchall()
                for table in ("news", "analysed_news")
            )
        assert stored == analysed
        return set(titles)

    def noting(self, items):
        titles.extend(items["title"].to_pylist())
        return analyse(self, items)

    monkeypatch.setattr(ReactionMethod, "analyse", noting)
    analysed_after(lambda con: given_news(con, (STOCK, "2023-03-14", "One")))
    assert analysed_after(lambda con: given_news(con, (STOCK, "2023-03-14", "Two"))) == {"Two"}
    assert "Two" in analysed_after(lambda con: con.execute("DELETE FROM news WHERE title = 'One'"))
    assert "Two" in analysed_after(lambda con: given_stock(con, STOCK, "Another Name"))


@METHODS
@pytest.mark.parametrize("day", [date(2023, 8, 31), date(2023, 8, 16)])
def test_later_data_does_not_reach_an_earlier_dictionary(tmp_path, market, build_home, method, day):
    early, late = create_home(tmp_path / "early"), create_home(tmp_path / "late")
    store_market(early, up_to(market, day))
    build_home(early, method)
    store_market(late, market)
    if day.day == 31:
        build_home(late, method, months=["2023-08"])
    else:
        build_home(late, method, until=day)
    pooled = MonthSteps._fields
    assert contents(late, pooled, "2023-08") == contents(early, pooled, "2023-08")
    assert contents(early)["fuzzy_dictionary"]


def test_late_news_remakes_one_partition_of_each_asset(market_home, build_home):
    remade = remade_by(
        lambda con: given_news(con, (STOCK, "2023-03-14", "Late recall")), market_home, build_home
    )
    for asset in ("weighted_news", "analysed_news", "binned_corpus"):
        assert remade[asset] == {("2023-03", STOCK)}
    assert remade["fuzzy_dictionary"] == {("2023-12", "")}


def test_a_corrected_price_analyses_no_text_again(market_home, build_home):
    def correct(con):
        first = "SELECT start_on, start_price FROM weighted_news WHERE ticker = ? AND month = '2023-05'"
        day, close = min(con.execute(first, [STOCK]).fetchall())
        given_closes(con, STOCK, {str(day): 1.1 * close})

    remade = remade_by(correct, market_home, build_home)
    assert {ticker for _, ticker in remade["weighted_news"]} == {STOCK}
    assert ("2023-05", STOCK) in remade["binned_corpus"]
    assert len(remade["binned_corpus"]) <= 2
    assert not {"analysed_news", "glove_vectors"} & set(remade)


@pytest.mark.parametrize(
    ("settings", "assets"),
    [
        ("[labels]\npolarity = 5", {"fuzzy_dictionary"}),
        ("[vectors]\nseed = 1", {"glove_vectors", "disseminated", "fuzzy_dictionary"}),
        ("[paper]\nwindow_days = 3", set(STEPS) - {"prices", "news", "analysed_news", "glove_vectors"}),
        ("[sources]\npoll_minutes = 5", set()),
    ],
)
def test_a_setting_remakes_what_depends_on_it(market_home, build_home, settings, assets):
    remade = remade_by(lambda _: market_home.settings_file.write_text(settings), market_home, build_home)
    assert set(remade) == assets


def test_a_large_corpus_refits_its_vectors_only_monthly(market_home, build_home):
    market_home.settings_file.write_text("[vectors]\nmonthly_refit_from = 1000")
    remade = remade_by(
        lambda con: given_news(con, (STOCK, "2023-12-14", "New recall")), market_home, build_home
    )
    assert "fuzzy_dictionary" in remade
    assert "glove_vectors" not in remade


@pytest.mark.slow
def test_an_older_month_is_kept_until_its_evidence_changes(market_home, build_home):
    def months():
        build_home(market_home, "paper")
        with reading(market_home) as con:
            return con.sql("SELECT DISTINCT month FROM fuzzy_dictionary ORDER BY month").fetchall()

    build_home(market_home, "paper", months=["2023-06"])
    with writing(market_home) as con:
        given_news(con, (STOCK, "2023-09-14", "Later news"))
    assert months() == [("2023-06",), ("2023-12",)]
    with writing(market_home) as con:
        given_news(con, (STOCK, "2023-02-14", "Earlier news"))
    assert months() == [("2023-12",)]


def test_partitions_whose_news_is_gone_are_removed(market_home, build_home):
    build_home(market_home, "paper")
    with writing(market_home) as con:
        con.execute("DELETE FROM news WHERE ticker = ?", [STOCK])
    build_home(market_home, "paper")
    for table, rows in contents(market_home, ["weighted_news", "analysed_news", "binned_corpus"]).items():
        assert rows and STOCK not in {row[1] for row in rows}, table


def test_a_failed_step_changes_neither_its_table_nor_what_is_published(market_home, build_home, monkeypatch):
    def fail(*_):
        raise RuntimeError("stopped")

    build_home(market_home, "paper")
    before = contents(market_home)
    market_home.settings_file.write_text("[paper]\nwindow_days = 5")
    monkeypatch.setattr(cells, "_record_scope", fail)
    with pytest.raises(RuntimeError):
        build_home(market_home, "paper")
    assert contents(market_home) == before
    with writing(market_home) as con:
        assert con.sql("FROM weighted_news ORDER BY ALL").fetchall() == before["weighted_news"]
        assert unchanged_build(Build(market_home, con, Request.of(market_home, "paper"))) is None


def test_nothing_to_learn_from_is_explained(home, build_home):
    with pytest.raises(PolarityError, match="no news yet"):
        build_home(home)
    with writing(home) as con:
        given_news(con, ("A", "2023-03-14", "News"))
    with pytest.raises(PolarityError, match="stock has no prices: 1"):
        build_home(home)
