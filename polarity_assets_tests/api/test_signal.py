import duckdb
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from polarity_assets import Dictionary, Home, PolarityError, score

COLUMNS = ["stock", "day", "items", "with_evidence", "score", "label", "translation", "dictionary_month"]


def test_the_command_the_table_and_python_give_the_same_rows(signal_home, printed):
    daily = signal_home.sentiment()
    assert list(daily) == COLUMNS
    assert_frame_equal(printed("score", "--by", "stock,day"), daily.astype({"day": str}), check_dtype=False)
    with duckdb.connect(signal_home.path / "polarity.duckdb", read_only=True) as con:
        stored = con.sql("SELECT ticker AS stock, * FROM daily_sentiment ORDER BY stock, day").df()
    assert_frame_equal(stored[COLUMNS], daily, check_dtype=False, check_exact=True)


def test_each_item_is_scored_by_the_last_dictionary_known_before_it(signal_home, market):
    items = signal_home.scored_news().merge(market.stocks, left_on="stock", right_on="ticker")
    starter = Dictionary.starter(as_of="2022-12")
    expected = {1: f"{starter.last_month} starter", 2: "2023-01", 3: "2023-02", 4: "2023-03"}
    assert len(items) == len(market.news)
    for month, its in items.groupby(items.published_on.dt.month):
        assert set(its.dictionary_month) == {expected[month]}
        dictionary = starter if month == 1 else signal_home.dictionary(as_of=expected[month])
        assert list(its.score) == pytest.approx(list(dictionary.score(its.text, its.name)))


def test_a_table_of_news_scores_as_the_stored_news_does(signal_home, market):
    news = market.news.merge(market.stocks).rename(columns={"name": "company"}).query("date >= '2023-04'")
    items = signal_home.scored_news().query("dictionary_month == '2023-03'")
    assert sorted(score(news, signal_home.dictionary("2023-03")).score) == pytest.approx(sorted(items.score))


@pytest.mark.parametrize(
    "cuts",
    [
        ["2023-02-01", "2023-03-15"],
        pytest.param(
            ["2023-01-20", "2023-01-31", "2023-02-28", "2023-03-31", "2023-04-03"], marks=pytest.mark.slow
        ),
    ],
)
def test_cutting_the_data_at_a_day_leaves_every_earlier_row_unchanged(signal_home, market, tmp_path, cuts):
    whole, home = signal_home.sentiment(), Home.create(tmp_path)
    home.add_stocks(market.stocks)
    for cut in cuts:
        home.add_prices(market.prices[market.prices.date <= cut])
        home.add_news(market.news[market.news.date.str[:10] <= cut])
        home.build()
        known, expected = (each[each.day <= cut].reset_index(drop=True) for each in (home.sentiment(), whole))
        assert len(expected) > 50
        assert_frame_equal(known, expected, check_exact=True)


def test_a_build_keeps_the_tables_current_once_they_have_been_asked_for(own_home, market):
    stock = market.stocks.iloc[0]
    news = {
        "ticker": [stock.ticker],
        "date": ["2023-04-30T23:10:00Z"],
        "title": [f"{stock['name']} finds fraud"],
    }
    own_home.add_news(pd.DataFrame(news))
    own_home.build()
    with duckdb.connect(own_home.path / "polarity.duckdb", read_only=True) as con:
        day = "FROM daily_sentiment WHERE month = '2023-05' AND day = '2023-05-01' AND ticker = ?"
        assert con.execute(f"SELECT score < 0, dictionary_month {day}", [stock.ticker]).fetchall() == [
            (True, "2023-03")
        ]


def test_a_plain_build_does_not_make_the_signal(built_home):
    with duckdb.connect(built_home.published_file, read_only=True) as con:
        assert con.execute("FROM scored_news").fetchall() == []


def test_one_dictionary_gives_only_the_rows_after_what_it_saw(signal_home, printed, polarity, tmp_path):
    later = printed("score", "--by", "stock,day", "--as-of", "2023-02")
    days = signal_home.sentiment().query("day >= '2023-03'")
    assert (later.day.min(), set(later.dictionary_month)) == ("2023-03-01", {"2023-02"})
    assert list(later["items"]) == list(days["items"])
    polarity("export", tmp_path / "february.csv", "--as-of", "2023-02", "--home", signal_home.path)
    assert_frame_equal(
        printed("score", "--by", "stock,day", "--dictionary", tmp_path / "february.csv"), later
    )


def test_a_dictionary_that_saw_all_the_news_gives_no_rows(signal_home):
    with pytest.raises(PolarityError, match="up to 2023-04, and no later session"):
        signal_home.sentiment(as_of="2023-04")


def test_a_word_list_scores_all_the_news(signal_home):
    daily = signal_home.sentiment(dictionary=Dictionary({"term": ["fraud"], "polarity": [-1]}))
    assert list(daily.day) == list(signal_home.sentiment().day)
    assert daily.dictionary_month.isna().all()
    assert set(np.sign(daily.score)) == {-1, 0}


def test_the_columns_of_the_stocks_and_of_the_news_are_keys(signal_home, market):
    items = signal_home.scored_news().merge(market.stocks, left_on="stock", right_on="ticker")
    items["weight"] = items.relevance * items.novelty
    means = {sector: np.average(its.score, weights=its.weight) for sector, its in items.groupby("Sector")}
    assert signal_home.sentiment("sector").set_index("Sector").score.to_dict() == pytest.approx(means)
    rows = signal_home.sentiment(["month", "desk", "sector"])
    assert list(rows)[:3] == ["desk", "Sector", "month"]
    assert rows["items"].sum() == (items.novelty > 0).sum()
    assert set(rows.desk) == {"wire", "blog"}


@pytest.mark.parametrize(
    ("by", "problem"), [("day,week", "at most one"), ("region", "no column 'region'.*Sector")]
)
def test_a_key_that_cannot_be_used_is_named(signal_home, by, problem):
    with pytest.raises(PolarityError, match=problem):
        signal_home.sentiment(by)


def test_a_home_with_no_build_uses_the_starters(signal_home, market, tmp_path):
    home = Home.create(tmp_path)
    home.add_stocks(market.stocks)
    home.add_news(market.news)
    unbuilt, built = (each.sentiment().query("day < '2023-02'") for each in (home, signal_home))
    assert_frame_equal(unbuilt, built)


def test_the_factor_goes_into_alphalens_as_it_is(signal_home):
    utils = pytest.importorskip("alphalens.utils", reason="alphalens-reloaded is not installed")
    factor, closes = signal_home.factor(), signal_home.closes()
    clean = utils.get_clean_factor_and_forward_returns(factor, closes, periods=[1, 5])
    assert len(clean) > 0.7 * len(factor)
    following = (closes.shift(-1) / closes - 1).stack()
    assert list(clean["1D"]) == pytest.approx(list(following[clean.index]))
