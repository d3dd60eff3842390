from math import asinh, log, sqrt

import pandas as pd
import pytest

from polarity_assets.methods.method import AsOf
from polarity_assets.methods.reaction.method import ReactionMethod
from polarity_assets.settings.model import Settings
from polarity_assets.steps.listings import refresh_listings
from polarity_assets.text.tokens import term_spelling
from polarity_assets_tests.given import given, given_closes, given_news, rows_of

TYPICAL_VOLATILITY = 0.02


@pytest.fixture
def weighted(con, home):
    def rows(columns):
        refresh_listings(con)
        con.execute("CREATE OR REPLACE TEMP TABLE scope AS SELECT DISTINCT month, ticker FROM news")
        parameters = ReactionMethod(Settings(), home).weighting.parameters
        return rows_of(con, "reaction/weighted_news", columns, **parameters)

    return rows


def given_moves(con, percents):
    """Over the window of news dated 13 March."""
    for ticker, percent in percents.items():
        given_closes(con, ticker, {"2018-03-12": 100, "2018-03-13": 100, "2018-03-14": 100 + percent})


@pytest.mark.parametrize(
    ("others", "market"),
    [
        ({}, 0),
        ({"B": 3}, 0),
        ({"B": 1, "C": 7}, 4),
        ({"B": 1, "C": 2, "D": 9}, 2),
        ({"B": 6, "C": 7, "D": 8, "E": 30}, 7.5),
        ({"B": 1, "C": 1, "^GSPC": 3}, 3),
        ({"B.DE": 1, "C.DE": 1, "^GDAXI": 3}, 0),
    ],
)
def test_the_market_is_the_exchanges_index_or_the_median_of_its_other_stocks(con, weighted, others, market):
    given_news(con, ("A", "2018-03-13", "News"))
    given_moves(con, {"A": 5} | others)
    assert weighted("reaction") == [
        (pytest.approx(asinh((5 - market) / 100 / TYPICAL_VOLATILITY), abs=1e-6),)
    ]


def test_one_move_is_capped(con, weighted):
    given_news(con, ("A", "2018-03-13", "News"))
    given_moves(con, {"A": -50})
    assert weighted("reaction") == [(pytest.approx(asinh(-Settings().reaction.cap)),)]


def test_a_move_is_measured_in_earlier_volatility_against_the_calmest_index(con, weighted):
    days = [f"2018-02-{day}" for day in (20, 21, 22, 23, 26, 27, 28)]
    days += [f"2018-03-{day:02}" for day in (1, 2, 5, 6, 7, 8, 9, 12)]
    for ticker, swing, last in (("A", 1, 103), ("^GSPC", 0.5, 101), ("^DJT", 9, 140)):
        closes = {day: 100 + swing * (at % 2) for at, day in enumerate(days)}
        given_closes(con, ticker, closes | {"2018-03-14": last})
    given_news(con, ("A", "2018-03-13", "News"))
    assert weighted("reaction") == [(pytest.approx(asinh(0.02 / (log(1.01) / 1.2816)), rel=1e-3),)]


def test_one_jump_does_not_damp_the_days_after_it(con, weighted):
    days = [str(day.date()) for day in pd.bdate_range("2018-02-20", "2018-03-12")]
    for ticker, fall in (("A", 1), ("B.DE", 10)):
        closes = {day: (100 + at % 2) * (fall if at < 4 else 1) for at, day in enumerate(days)}
        given_closes(con, ticker, closes | {"2018-03-14": 103})
        given_news(con, (ticker, "2018-03-13", "News"))
    calm, after_jump = weighted("reaction")
    assert calm == after_jump


def test_the_abnormal_move_is_the_move_less_the_markets(con, weighted):
    given_news(con, ("A", "2018-03-13", "News"))
    given_moves(con, {"A": 5, "^GSPC": 2})
    assert weighted("move, abnormal_move") == [(0.05, 0.03)]


def test_copies_count_once_and_stories_share_their_window(con, weighted):
    titles = ["Acme wins order", "UPDATE 2-Acme wins order", "Acme Wins Order - Yahoo Finance", "Acme hires"]
    given_news(con, *(("A", "2018-03-13", title) for title in titles), ("A", "2018-03-14", "RPT-Acme hires"))
    given_moves(con, {"A": 5})
    copy, story = pytest.approx(1 / 3 / sqrt(2)), pytest.approx(1 / sqrt(2))
    assert weighted("weight, reason") == [(copy, None)] * 3 + [
        (story, None),
        (None, "repeats an earlier story"),
    ]


def test_a_rewrite_under_a_new_title_counts_once_by_its_lead(con, weighted):
    lead = "Acme said on Tuesday that it had agreed to sell its test businesses to a rival for ${} million."
    bodies = {
        "Acme sells units": f"LONDON, March 13 {lead.format(455)}",
        "UPDATE 1-Acme cuts debt after sale": f"LONDON {lead.format(460)}",
        "UPDATE 2-Acme cuts debt after sale": "Adds comment",
        "Acme hires": "Adds comment",
    }
    given_news(con, *(("A", "2018-03-13", title) for title in bodies))
    con.executemany("UPDATE news SET body = $2 WHERE title = $1", list(bodies.items()))
    given_moves(con, {"A": 5})
    assert weighted("weight") == [(pytest.approx(1 / 3 / sqrt(2)),)] * 3 + [(pytest.approx(1 / sqrt(2)),)]


@pytest.mark.parametrize(
    ("phrase", "longer", "is_whole"),
    [
        ("beats market", ["beats market view", "beats market forecast"], False),
        ("public offering", ["public offering of stock", "public offering for funds"], True),
        ("going private", ["going private deal", "going private offer"], True),
        ("better-than-expected", ["better-than-expected profit", "better-than-expected sales"], True),
    ],
)
def test_a_phrase_that_mostly_goes_on_is_only_a_part_of_others(con, home, phrase, longer, is_whole):
    weights = {"news": 1e6, phrase: 100.0} | dict.fromkeys(longer, 40.0)
    weights |= dict.fromkeys(term_spelling(phrase).split(), 200.0)
    rows = [(term_spelling(text), text, weight) for text, weight in weights.items()]
    constants = {"month": "2018-03", "polarity": 0.1, "error": 0.1, "documents": 1, "scale": 1.0}
    given(con, "guiding_polarity", "term text weight", *rows, **constants)
    evidence = ReactionMethod(Settings(), home).evidence(AsOf(con, "2018-03"))
    assert (phrase in evidence["text"]) == is_whole
