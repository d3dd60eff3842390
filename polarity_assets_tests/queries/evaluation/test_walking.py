from datetime import date

import numpy as np
import pyarrow as pa
import pytest

from polarity_assets.ingest.demo import store_market
from polarity_assets.queries.evaluation import published_evaluation, refresh_evaluation, walking
from polarity_assets.scoring.starter import starter_months
from polarity_assets.sources.made_up_market import MadeUpMarket, made_up_market
from polarity_assets.steps.context import Build
from polarity_assets.steps.publishing import publish_build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets_tests.given import given_news


def evaluation_of(home):
    with reading(home) as con:
        return published_evaluation(home, con)


def total(result, measure="reaction"):
    (row,) = [row for row in result.rows if row[:3] == ("dictionary", measure, "all")]
    return row


def refreshed(home):
    with writing(home) as con:
        result = refresh_evaluation(build := Build(home, con, Request.of(home)))
        publish_build(build)
        return result


@pytest.fixture
def tested_folds(monkeypatch):
    periods, test = [], walking._test
    monkeypatch.setattr(
        walking, "_test", lambda build, fold: periods.append(fold.period) or test(build, fold)
    )
    return periods


def test_planted_effects_explain_reactions_but_not_the_next_days(built_home):
    with writing(built_home):  # As if a build were running.
        result = evaluation_of(built_home)
    assert total(result).low > 0.1
    assert total(result, "next days").low < 0 < total(result, "next days").high
    assert "not predicting a return" in result.verdict[-1]


@pytest.mark.parametrize("method", ["reaction", "paper"])
def test_a_fold_learns_exactly_the_dictionary_of_its_month(market_home, build_home, method):
    build_home(market_home, method)
    in_memory = evaluation_of(market_home)
    build_home(market_home, method, months=[fold.month for fold in in_memory.folds])
    assert len(in_memory.folds) == 3
    assert evaluation_of(market_home).rows == in_memory.rows


def test_news_that_has_nothing_to_do_with_prices_is_too_weak(home, build_home):
    market = made_up_market()
    titles = market.news["title"].take(np.random.default_rng(0).permutation(len(market.news)))
    news = pa.table(market.news.to_pydict() | {"title": titles}, market.news.schema)
    store_market(home, MadeUpMarket(market.stocks, market.prices, news))
    build_home(home)
    assert "too weak" in evaluation_of(home).verdict[1]


def test_after_until_the_later_news_is_held_out(market_home, build_home):
    build_home(market_home, until=date(2023, 12, 15))
    result = evaluation_of(market_home)
    with reading(market_home) as con:
        closed = "FROM news WHERE published_on BETWEEN '2023-12-16' AND '2023-12-28'"
        assert total(result).items == len(con.execute(closed).fetchall())
    assert "too small" in result.verdict[1]


def test_one_month_is_too_small(home, build_home):
    store_market(home, made_up_market(end=date(2023, 1, 31)))
    build_home(home)
    result = refreshed(home)
    assert result.rows == []
    assert "too small to evaluate" in result.verdict[0]


@pytest.mark.slow
def test_the_starter_plays_no_part_in_a_period_that_it_knows(home, build_home):
    last_date = date(int(starter_months()[0][:4]), 12, 31)
    year = last_date.year - 1
    store_market(home, made_up_market(start=date(year, 1, 1), end=date(year + 2, 12, 31), stock_count=10))
    build_home(home)
    with_prior = evaluation_of(home)
    home.settings_file.write_text('[reaction]\nprior = "none"\n')
    build_home(home)
    without = evaluation_of(home)

    known = {fold.period for fold in with_prior.folds if fold.cutoff <= last_date}
    assert known
    assert {row.scorer for row in with_prior.rows if row.period in {min(known), "all"}} == {"dictionary"}
    changed = {row.period for row in without.rows if row not in with_prior.rows}
    assert changed - {"all"} == {fold.period for fold in with_prior.folds} - known != set()


@pytest.mark.slow
def test_only_folds_whose_inputs_changed_are_tested_again(market_home, build_home, tested_folds):
    build_home(market_home)
    first = refreshed(market_home)
    published_at = market_home.published_file.stat().st_mtime_ns
    tested_folds.clear()
    assert refreshed(market_home).rows == evaluation_of(market_home).rows == first.rows
    assert (tested_folds, market_home.published_file.stat().st_mtime_ns) == ([], published_at)

    with writing(market_home) as con:
        given_news(con, ("MADE-VELADYNE", "2023-12-12", "Veladyne finds fraud"))
    build_home(market_home)
    assert total(refreshed(market_home)).items == total(first).items + 1
    assert tested_folds == ["2023-11 to 2023-12"]


@pytest.mark.slow
def test_the_stored_result_of_another_method_is_not_used(market_home, build_home):
    build_home(market_home)
    reaction = total(refreshed(market_home))
    build_home(market_home, "paper")
    paper = total(evaluation_of(market_home))
    assert paper.correlation != reaction.correlation
    assert paper.items == reaction.items
