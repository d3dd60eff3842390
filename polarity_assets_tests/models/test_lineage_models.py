"""The term "up" has two news items of its own and a prior; "soar" has half of "up" and nothing else."""

import pytest
from pytest import approx

from polarity_assets.warehouse.sql import run_model
from polarity_assets_tests.given import given, given_news, rows_of

MONTH = "2018-03"


@pytest.fixture(autouse=True)
def _dictionary(con):
    given_news(con, ("A", "2018-02-12", "for"), ("B", "2018-03-12", "against"), ("A", "2018-03-30", "open"))
    con.execute(
        """INSERT INTO weighted_news BY NAME
        SELECT month, ticker, item_id, published_on + 2 AS end_on, 0 AS bin, 0.5 AS weight,
            if(title = 'against', -2, 6) AS reaction
        FROM news;
        INSERT INTO analysed_news BY NAME
        SELECT month, ticker, item_id, published_on, [] AS words, ['other', 'up'] AS terms, [9, 1] AS weights
        FROM news"""
    )
    given(con, "guiding_polarity", "term polarity scale", ("up", 0.4, 0.2), month=MONTH)
    given(
        con,
        "disseminated",
        "term polarity sources factors",
        ("soar", 0.2, ["up"], [0.5]),
        routes=["meaning"],
        month=MONTH,
    )
    labels = dict.fromkeys(["label", "support_label"], "any") | {"translation": 0, "support_translation": 0}
    terms = ("up", 0.5, 0.1, 1.0, "guiding", None), ("soar", 0.4, 0.0, 2.0, "disseminated", "soars")
    columns = "term polarity prior scale origin text"
    given(con, "fuzzy_dictionary", columns, *terms, month=MONTH, support=1, documents=3, **labels)


def test_each_share_is_one_row(con):
    assert rows_of(con, "explain/term_sources", "term, source, contribution") == [
        ("soar", "up", 0.4),
        ("up", "up", 0.4),
    ]
    assert rows_of(con, "explain/term_lineage", "term, kind, via, headline, contribution") == [
        ("soar", "news", "up", "against", approx(-0.2)),
        ("soar", "news", "up", "for", approx(0.6)),
        ("up", "news", "up", "against", approx(-0.2)),
        ("up", "news", "up", "for", approx(0.6)),
        ("up", "prior", None, None, approx(0.1)),
    ]


def test_a_source_has_its_route(con):
    assert rows_of(con, "explain/term_sources", "term, route") == [("soar", "meaning"), ("up", "own")]
    con.execute("UPDATE disseminated SET routes = NULL")
    assert rows_of(con, "explain/term_lineage", "term, route")[0] == ("soar", "neighbour")


def test_shares_add_up_by_stock_and_by_month(con):
    of_up = {"month": MONTH, "term": "up", "since": None}
    assert rows_of(con, "explain/breakdown", by="stock", **of_up) == [
        ("(prior)", 0, approx(0.1)),
        ("A", 1, approx(0.6)),
        ("B", 1, approx(-0.2)),
    ]
    months = rows_of(con, "explain/breakdown", "part", by="month", **of_up)
    assert months == [("(prior)",), ("2018-02",), ("2018-03",)]


def test_news_that_holds_the_term_is_first_and_evidence_against_has_a_place(con):
    con.execute(
        """CREATE TEMP TABLE shares AS SELECT 'news' AS kind, '' AS time, '' AS ticker, '' AS headline,
        unnest([9, 5, 4, 3, -1, -2]) AS contribution, contribution < 9 AS holds_term"""
    )
    strongest = run_model(con, "explain/strongest_shares", top=3, polarity=1).select("contribution")
    assert strongest.fetchall() == [(5,), (4,), (-2,)]


def test_the_strongest_terms_come_with_a_headline_only_if_it_holds_them(con):
    found = rows_of(con, "explain/top_headlines", "term, headline", month=MONTH, terms=["up", "soar"])
    assert found == [("soars", None), ("up", "for")]
    assert rows_of(con, "dictionary/term_origins", month=MONTH) == [("disseminated", 1), ("guiding", 1)]


def test_near_spellings(con):
    assert rows_of(con, "explain/near_spellings", month=MONTH, term="saor") == [("soars",)]
    assert rows_of(con, "explain/near_spellings", month=MONTH, term="unrelated") == []


def test_changes_are_the_added_dropped_and_moved_terms(con):
    given(con, "previous_terms", "term polarity", ("up", 0.5), ("gone", -0.3))
    assert rows_of(con, "dictionary/dictionary_changes", month=MONTH) == [
        ("gone", -0.3, None),
        ("soar", None, 0.4),
    ]
