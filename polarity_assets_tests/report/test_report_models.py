"""By the end of March "up" has three news items, and "soar" has half of "up" and a little of "gone",
which guides but is not in the dictionary. A fourth item's window is still open."""

from datetime import date

import pytest
from pytest import approx

from polarity_assets.methods.method import AsOf
from polarity_assets.report.history import charted_months, monthly_contributions
from polarity_assets.report.limits import LIMITS
from polarity_assets.report.page_data import stage_tables
from polarity_assets_tests.given import given, given_closes, given_news, given_stock, rows_of

MONTH = "2018-03"
GONE, SOAR, UP = range(3)
PARAMETERS = {"month": MONTH, "cutoff": date(2018, 3, 31), "first_month": date(2018, 2, 1)} | LIMITS._asdict()


@pytest.fixture(autouse=True)
def _store(con):
    given_stock(con, "A", "Acmecorp Inc")
    given_news(
        con,
        ("A", "2018-02-12", "Stocks up"),
        ("A", "2018-02-12", "Acmeco up"),
        ("B", "2018-03-12", "against"),
        ("A", "2018-03-30", "open"),
        ("A", "2018-04-05", "later"),
    )
    given_closes(con, "A", {"2018-01-02": 9, "2018-02-12": 10.00004, "2018-02-14": 10.5, "2018-04-02": 11})
    con.execute(
        """INSERT INTO listings SELECT *, false FROM stocks;
        INSERT INTO weighted_news BY NAME
        SELECT month, ticker, item_id, published_on AS start_on, published_on + 2 AS end_on, 0.5 AS weight,
            CASE title WHEN 'against' THEN -2 WHEN 'Stocks up' THEN 6 ELSE 4 END AS reaction,
            if(ticker = 'A', 4, -2) AS bin, if(ticker = 'A', 0.05, -0.03) AS move
        FROM news;
        INSERT INTO analysed_news BY NAME
        SELECT month, ticker, item_id, published_on, [] AS words, ['other', 'up'] AS terms, [9, 1] AS weights
        FROM news"""
    )
    sums = (
        ("2018-02", 4, "up", 5),
        ("2018-03", -2, "up", -1),
        ("2018-04", 4, "up", 2),
        ("2018-02", 4, "other", 9),
    )
    constants = {"month": "2018-02", "ticker": "A", "documents": 1, "weight": 1}
    given(con, "binned_corpus", "closed_month bin term reaction_sum", *sums, **constants)
    given(con, "guiding_polarity", "term polarity scale", ("up", 0.4, 0.1), ("gone", 0.1, 1), month=MONTH)
    given(
        con,
        "disseminated",
        "term sources factors",
        ("soar", ["gone", "up"], [0.1, 0.5]),
        polarity=0.21,
        month=MONTH,
    )
    terms = ("up", 0.4, "strong", "guiding"), ("soar", 0.21, "slight", "disseminated")
    constants = {
        "translation": 0,
        "support_translation": 0,
        "support": 1,
        "documents": 3,
        "prior": 0,
        "scale": 1,
    }
    given(
        con,
        "fuzzy_dictionary",
        "term polarity label origin",
        *terms,
        month=MONTH,
        support_label="weak",
        **constants,
    )
    given(
        con, "glove_vectors", "month term", (MONTH, "up"), (MONTH, "other"), ("2018-02", "soar"), vector=[1.0]
    )
    stage_tables(con, PARAMETERS)


def expect(con, model, columns="*", **changes):
    return rows_of(con, f"report/{model}", columns, **PARAMETERS | changes)


def test_terms_are_numbered_with_their_sources(con):
    assert expect(con, "terms", "number, term, polarity") == [
        (GONE, "gone", None),
        (SOAR, "soar", 0.21),
        (UP, "up", 0.4),
    ]
    assert expect(con, "guides", "term") == [("gone",), ("up",)]
    assert expect(con, "vectors") == [(UP, [1.0])]


def test_the_largest_sources_are_shown_beside_the_term_itself(con):
    assert expect(con, "sources", "term, source, factor, is_shown", sources_per_term=1) == [
        (SOAR, GONE, 0.1, False),
        (SOAR, UP, 0.5, True),
        (UP, UP, 1, True),
    ]


def test_news_is_limited_on_each_side(con):
    every = [(UP, approx(-0.1)), (UP, approx(0.2)), (UP, approx(0.3))]
    assert expect(con, "strongest_news", "term, share") == every
    assert expect(con, "strongest_news", "term, share", headlines_for=1) == every[::2]
    assert expect(con, "strongest_news", "term, share", headlines_against=0) == every[1:]
    assert expect(con, "headlines", "text, percent") == [("Acmeco up", 5), ("Stocks up", 5), ("against", -3)]


def test_only_the_deciding_bin_counts_where_there_is_one(con):
    con.execute("UPDATE guiding_polarity SET bin = 4")
    assert expect(con, "strongest_news", "share") == [(approx(0.2),), (approx(0.3),)]
    assert expect(con, "history") == [(UP, 0, approx(0.5))]


def test_history_follows_sources_and_folds_earlier_months_into_the_first(con):
    as_of = AsOf(con, MONTH)
    assert charted_months(as_of) == ["2018-02", MONTH]
    by_month = monthly_contributions(as_of, charted_months(as_of), 3)
    assert by_month.tolist() == [[0, 0], approx([0.25, -0.05]), approx([0.5, -0.1])]
    assert monthly_contributions(as_of, [MONTH], 3)[UP] == approx([0.4])


def test_the_papers_tables_know_nothing_after_the_cutoff(con):
    assert expect(con, "news_per_stock", "ticker, name, items, used") == [
        ("A", "Acmecorp Inc", 3, 2),
        ("B", None, 1, 1),
    ]
    assert expect(con, "news_per_bin") == [(-2, 1), (4, 2)]
    assert expect(con, "label_counts") == [("slight", "weak", 1), ("strong", "weak", 1)]


def test_top_terms_are_in_the_dictionary_and_set_their_bin_apart(con):
    con.execute("UPDATE binned_corpus SET bin = -2, term = 'else' WHERE bin = -2")
    assert expect(con, "top_terms_per_bin", "bin, term", top=5, min_documents=1, min_bin_rate=0) == [
        (4, "up")
    ]


def test_a_move_has_one_headline_and_prefers_one_that_names_the_company(con):
    assert expect(con, "charted_stocks", "ticker", charted_stocks=1) == [("A",)]
    assert expect(con, "price_series") == [("A", "Acmecorp Inc", [17574, 2], [10, 10.5])]
    titles = dict(con.execute("SELECT item_id, title FROM news").fetchall())
    moves = expect(con, "threshold_moves", "ticker, item_id, bin, items")
    assert [(titles[item], *rest) for _, item, *rest in moves] == [("Acmeco up", 4, 2), ("against", -2, 1)]
