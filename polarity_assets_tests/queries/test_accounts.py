"""Here "layoff" has its own news, a prior, and half of "cut" and of "warn". One item holds all three."""

import json
from datetime import datetime

import pytest
from pytest import approx

from polarity_assets.queries.account_text import account_lines
from polarity_assets.queries.accounts import stage_accounts, staged_accounts
from polarity_assets.queries.entries import term_key
from polarity_assets.queries.explanation import Explanation
from polarity_assets.queries.snippets import marked
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets_tests.given import given, given_news

MONTH = "2023-03"
NEWS = {
    "Acme warns of layoffs and cuts": ("A", "2023-02-11", -4, ["cut", "layoff", "warn"]),
    "Acme confirms layoffs": ("A", "2023-02-11", -3, ["layoff"]),
    "Bolt plans layoffs": ("B", "2023-02-12", -2, ["layoff"]),
    "Crane's layoffs please": ("C", "2023-03-12", 1, ["layoff"]),
    "Dyno to cut emissions": ("D", "2023-03-13", -20, ["cut", "recall"]),
    "Late layoffs": ("A", "2023-03-30", -9, ["layoff"]),
}


@pytest.fixture(autouse=True)
def _dictionary(con):
    given_news(con, *((ticker, day, title) for title, (ticker, day, *_) in NEWS.items()))
    for title, (*_, reaction, terms) in NEWS.items():
        con.execute(
            """INSERT INTO weighted_news BY NAME
            SELECT month, ticker, item_id, published_on + 2 AS end_on, 0 AS bin, 1 AS weight, $2 AS reaction,
                100 AS start_price, 95 AS end_price, -0.05 AS move, $2 / 100 AS abnormal_move
            FROM news WHERE title = $1""",
            [title, reaction],
        )
        con.execute(
            """INSERT INTO analysed_news BY NAME
            SELECT month, ticker, item_id, published_on, [] AS words, $2 AS terms, $3 AS weights
            FROM news WHERE title = $1""",
            [title, terms, [1] * len(terms)],
        )
    guiding = ("layoff", -0.08), ("cut", -0.24), ("warn", -0.04)
    given(con, "guiding_polarity", "term polarity", *guiding, scale=0.01, month=MONTH)
    sources = ["cut", "warn"], [0.5, 0.5], ["meaning", "words"]
    given(con, "disseminated", "sources factors routes", sources, term="layoff", polarity=-0.14, month=MONTH)
    terms = (
        ("layoff", "job losses", -0.32, -0.1, 1, "disseminated", 4),
        ("cut", "cuts", -0.24, 0, 1, "guiding", 2),
        ("recall", None, -0.2, -0.2, 0, "starter", 0),
    )
    same = {"label": "any", "support_label": "weak", "translation": 0, "support_translation": 0, "support": 1}
    given(
        con,
        "fuzzy_dictionary",
        "term text polarity prior scale origin documents",
        *terms,
        month=MONTH,
        **same,
    )
    build = MONTH, "reaction", json.dumps({"reaction": {"prior": "starter"}}), "", datetime(2023, 4, 1)
    given(con, "last_build", "month method settings fingerprint built_at", build)


def explained(con, text, since=None):
    return Explanation.of(None, con, MONTH, text, since)


def test_only_news_that_holds_the_term_is_listed_each_with_its_whole_share(con):
    account = explained(con, "layoff").account(None)
    assert [(marked(item.headline), item.share, item.reaction) for item in account.news] == [
        ("Acme warns of «layoffs» and cuts", approx(-0.08), "abnormal move -4.0%"),
        ("Acme confirms «layoffs»", approx(-0.03), "abnormal move -3.0%"),
        ("Bolt plans «layoffs»", approx(-0.02), "abnormal move -2.0%"),
        ("Crane's «layoffs» please", approx(0.01), "abnormal move +1.0%"),
    ]
    assert "emissions" not in "".join(line.text for line in account_lines(account))


def test_few_places_go_to_different_events_and_to_evidence_against(con):
    account = explained(con, "layoff").account(3)
    assert [item.ticker for item in account.news] == ["A", "B", "C"]
    assert account.more_news == [("1 more news item", approx(-0.03))]


def test_what_it_borrowed_is_said_with_its_routes(con):
    assert explained(con, "layoff").account(3).borrowing_sentence == (
        "It borrowed -0.1400 from 2 other terms: “cuts”, which pretrained models read in a similar way; and "
        "“warn”, which it is made of. That news need not hold “job losses”."
    )


@pytest.mark.parametrize(("top", "top_sources"), [(None, None), (3, 5), (1, 1), (0, 0)])
def test_the_rows_add_up_however_many_are_cut(con, top, top_sources):
    stage_accounts(con, MONTH, None)
    accounts = staged_accounts(con, MONTH, top, top_sources)
    assert len(accounts) == 3
    for each in accounts:
        rows = [*each.news, *each.more_news, *each.shown_sources, *each.other_borrowing, *each.prior]
        assert sum(row.share for row in rows) == approx(each.entry.polarity) == each.total


def test_weaker_terms_get_fewer_places(con):
    stage_accounts(con, MONTH, None)
    accounts = staged_accounts(con, MONTH, 3, 5, leading=1, fewer=1)
    assert [len(account.news) for account in accounts] == [3, 1, 1]


def test_an_item_is_one_row_of_shares_and_says_whether_it_holds_the_term(con):
    rows = explained(con, "layoff").shares().select("via, holds_term, contribution").fetchall()
    assert rows[:2] == [(None, None, approx(-0.1)), ("layoff, cut, warn", True, approx(-0.08))]
    assert rows[-1] == ("cut", False, approx(-0.1))
    assert sum(row[2] for row in rows) == approx(-0.32)


def test_since_keeps_the_news_that_closed_later(con):
    explanation = explained(con, "layoff", since="2023-02")
    assert explanation.shares().select("ticker").fetchall() == [("C",), ("D",)]
    assert explanation.account(9).total == approx(0.01 - 0.1)


def test_a_starter_term_has_the_starters_evidence_and_this_homes_news(con):
    starter = Dictionary.starter().to_frame().set_index("term").loc["recall"]
    account = explained(con, "recall").account(9)
    assert f"is the starter dictionary's: there it is in {starter.documents:,} news items" in account.support
    assert account.support.endswith("Here it is in 1 news item, with a mean abnormal move of -20.0%.")
    assert [(item.ticker, item.share) for item in account.news] == [("D", 0)]


def test_a_term_is_found_by_its_wording(con):
    assert term_key(None, con, MONTH, " Job  Losses") == "layoff"
