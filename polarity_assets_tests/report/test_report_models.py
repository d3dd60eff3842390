"""By the end of March "up" has three news items. A fourth item's window is still open."""

from datetime import date

import numpy as np
import pytest
from pytest import approx

from polarity_assets.queries.accounts import stage_accounts
from polarity_assets.report.limits import LIMITS
from polarity_assets.warehouse.sql import stage_model
from polarity_assets_tests.given import given, given_closes, given_news, given_stock, rows_of

MONTH = "2018-03"
PARAMETERS = {
    "month": MONTH,
    "cutoff": date(2018, 3, 31),
    "first_day": date(2018, 2, 1),
    "asked": [],
} | LIMITS._asdict()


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
        """INSERT INTO listings BY NAME
        SELECT ticker, name, aliases, 'XNYS' AS exchange, false AS is_index FROM stocks;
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
    stage_accounts(con, MONTH, None)
    stage_model(con, "report/charted_stocks", "charted_stocks", **PARAMETERS)


def expect(con, model, columns="*", **changes):
    return rows_of(con, f"report/{model}", columns, **PARAMETERS | changes)


def test_words_have_their_items_by_the_cutoff(con):
    assert expect(con, "words") == [("other", 1), ("soar", 0), ("up", 2)]
    assert expect(con, "new_uses") == [("up", 1)]


def test_the_papers_tables_know_nothing_after_the_cutoff(con):
    assert expect(con, "news_per_stock", "ticker, name, items, used") == [
        ("A", "Acmecorp Inc", 3, 2),
        ("B", None, 1, 1),
    ]
    assert expect(con, "news_per_bin") == [(-2, 1), (4, 2)]


def test_top_terms_are_in_the_dictionary_and_set_their_bin_apart(con):
    con.execute("UPDATE binned_corpus SET bin = -2, term = 'else' WHERE bin = -2")
    assert expect(con, "top_terms_per_bin", "bin, term", top=5, min_documents=1, min_bin_rate=0) == [
        (4, "up")
    ]


def test_prices_are_steps_of_days_and_of_logarithms(con):
    [(ticker, _, days, steps)] = expect(con, "price_series", price_step=0.001)
    assert (ticker, days) == ("A", [17574, 2])
    assert np.exp(np.cumsum(steps) * 0.001) == approx([10, 10.5], rel=0.001)


def test_a_move_has_one_headline_and_prefers_one_that_names_the_company(con):
    assert expect(con, "threshold_moves", "headline, bin, items") == [("Acmeco up", 4, 2)]
