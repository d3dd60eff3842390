from datetime import date

import pyarrow as pa
import pytest

from polarity_assets.fuzzy import POLARITY
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.signal.items import NamedScorer, scored_items
from polarity_assets.scoring.signal.series import Grouping, series
from polarity_assets.scoring.signal.weights import relevance
from polarity_assets.steps.listings import refresh_listings
from polarity_assets_tests.given import given_news, given_stock

WORDS = Dictionary({"term": ["beat", "fraud"], "polarity": [0.8, -0.9]})


def scored(con, *news):
    """The items' rows by headline. They are also left in the table `items`."""
    given_news(con, *news)
    refresh_listings(con)
    con.execute("CREATE TEMP TABLE scope AS SELECT DISTINCT month, ticker FROM news")
    con.register("items", pa.concat_tables(scored_items(con, lambda _: NamedScorer(WORDS, "2020-01"))))
    return con.sql("FROM items JOIN news USING (ticker, item_id) ORDER BY published_on, published_at").df()


def test_an_item_belongs_to_the_first_session_that_surely_closes_after_it(con):
    sessions = {
        ("ACME", "2023-03-07 20:59"): "2023-03-07",
        ("ACME", "2023-03-07 21:00"): "2023-03-08",  # at the close
        ("ACME", "2023-03-14 20:30"): "2023-03-15",  # New York is now on summer time
        ("ACME", "2023-03-07"): "2023-03-08",
        ("ACME", "2023-04-06"): "2023-04-10",  # over Good Friday
        ("ACME", "2023-11-24 18:30"): "2023-11-27",  # after an early close
        ("ADS.DE", "2023-03-07 17:00"): "2023-03-08",
        ("7203.T", "2023-03-06 23:30"): "2023-03-07",
        ("7203.T", "2023-03-31 07:00"): "2023-04-03",
    }
    rows = scored(con, *((ticker, when, f"{ticker} {when}") for ticker, when in sessions))
    assert {tuple(row.title.split(" ", 1)): f"{row.day:%F}" for row in rows.itertuples()} == sessions


def test_a_copy_has_no_novelty_and_a_rewrite_has_some(con):
    rows = scored(
        con,
        ("ACME", "2023-02-28 14:00", "Acme beats estimates on strong pump sales"),
        ("ACME", "2023-03-01 14:00", "UPDATE 2-Acme Beats Estimates on Strong Pump Sales - Reuters"),
        ("ACME", "2023-03-01 15:00", "Acme beats estimates on pump sales again"),
        ("ACME", "2023-03-01 16:00", "Acme names a new chief"),
        ("ZEN", "2023-03-01 17:00", "Acme names a new chief"),
        ("ACME", "2023-03-08 14:00", "Acme names a new chief"),
    )
    assert list(rows.novelty) == [1, 0, 0.5, 1, 1, 1]


def test_of_a_dated_and_a_timed_copy_the_one_in_the_earlier_session_counts(con):
    rows = scored(con, ("ACME", "2023-03-07", "BRIEF-Acme beats"), ("ACME", "2023-03-07 14:00", "Acme beats"))
    assert list(rows.query("novelty > 0").day.dt.date) == [date(2023, 3, 7)]


@pytest.mark.parametrize(
    ("title", "lead", "company", "expected"),
    [
        ("Siemens wins an order", "", "Siemens AG", 1),
        ("Industrial orders rise", "Siemens led the gains.", "Siemens AG", 0.5),
        ("Industrial orders rise", "", "Siemens AG", 0.2),
        ("Deutsche Bank Maintains Sell on AstraZeneca", "", "Deutsche Bank AG", 0.2),
        ("", "Siemens won an order on Monday.", "Siemens AG", 1),
        ("Industrial orders rise", "", "", 1),
    ],
)
def test_relevance_follows_where_the_company_is_the_subject(title, lead, company, expected):
    assert relevance(title, lead, company) == expected


def test_a_row_is_the_mean_of_its_items_by_relevance_and_novelty(con):
    given_stock(con, "ACME", "Acme")
    titles = ["Acme beats", "Fraud at a supplier", "BRIEF-Acme beats", "Acme holds its meeting"]
    scored(con, *(("ACME", f"2023-03-07 1{hour}:00", title) for hour, title in enumerate(titles)))
    (row,) = series(con, "items", Grouping(True, "day"), POLARITY.level(9)).to_pylist()
    good, bad = WORDS.score(titles[:2], "Acme")
    assert (row["items"], row["with_evidence"], row["weight"]) == (3, 2, pytest.approx(2.2))
    assert row["score"] == pytest.approx((good + 0.2 * bad) / 2.2)


def test_weeks_and_months_follow_from_sessions(con):
    scored(con, ("ACME", "2023-03-31 21:00", "Acme beats"))
    periods = [
        series(con, "items", Grouping(False, unit), POLARITY.level(9))[unit] for unit in ("week", "month")
    ]
    assert [each.to_pylist() for each in periods] == [[date(2023, 4, 3)], ["2023-04"]]
