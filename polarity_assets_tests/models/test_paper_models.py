"""Definitions 3 to 7 and Equations 2 and 3, on a corpus small enough to work on paper.

bin +10: "win win say"     bin +2: "win say", "say say deal"     bin -4: "loss say deal"     flat: "say loss"
"""

from collections import Counter
from datetime import date
from math import log

import pytest
from pytest import approx

from polarity_assets.methods.method import AsOf
from polarity_assets.methods.paper.method import PaperMethod
from polarity_assets.settings.model import Settings
from polarity_assets.warehouse.sql import insert_model, insert_rows
from polarity_assets_tests.given import given, given_news, rows_of

MONTH = "2018-03"
CORPUS = [(10, "win win say"), (2, "win say"), (2, "say say deal"), (-4, "loss say deal"), (0, "say loss")]
WIN = 2 / 3 * log(3 / 2) * 0.10
LOSS = 1 / 3 * log(3 / 1) * -0.04
DEAL = 1 / 3 * log(3 / 2) * -0.04


def add_item(con, signed_bin, text, published="2018-03-12", end_on=date(2018, 3, 14), ticker="A"):
    given_news(con, (ticker, published, text))
    (item_id,) = con.execute("SELECT item_id::VARCHAR FROM news WHERE title = ?", [text]).fetchall()[0]
    key, counts = {"month": published[:7], "ticker": ticker, "item_id": item_id}, Counter(text.split())
    given(con, "weighted_news", "bin end_on", (signed_bin, end_on), weight=1, reaction=1, **key)
    analysis = (published, text.split(), list(counts), list(counts.values()))
    given(con, "analysed_news", "published_on words terms weights", analysis, **key)


def bin_corpus(con, until=None):
    con.execute("CREATE OR REPLACE TEMP TABLE scope AS SELECT DISTINCT month, ticker FROM news")
    con.execute("DELETE FROM binned_corpus")
    insert_model(con, "evidence/binned_corpus", "binned_corpus", until=until)


def method(**settings):
    return PaperMethod(Settings.model_validate({"paper": {"min_documents": 1} | settings}), None)


def polarities(table):
    return dict(zip(table["term"].to_pylist(), table["polarity"].to_pylist(), strict=True))


def store(con, table, rows):
    insert_rows(con, table, rows.append_column("month", [[MONTH] * len(rows)]))
    return polarities(rows)


@pytest.fixture
def as_of(con):
    for signed_bin, text in CORPUS:
        add_item(con, signed_bin, text)
    bin_corpus(con)
    return AsOf(con, MONTH)


def test_a_bin_is_the_sum_of_its_news(con, as_of):
    counts = con.sql("SELECT term, documents, weight FROM binned_corpus WHERE bin = 2 ORDER BY term")
    assert counts.fetchall() == [("deal", 1, 1), ("say", 2, 3), ("win", 1, 1)]


def test_guiding_polarity_is_the_largest_tf_idf_times_bin_with_its_sign(as_of):
    assert polarities(method().guiding_polarity(as_of)) == approx({"win": WIN, "loss": LOSS, "deal": DEAL})


def test_only_the_top_terms_of_each_bin_guide(as_of):
    # Bin +2 ties "deal" with "win", and takes the first by spelling.
    assert set(polarities(method(guiding_terms_per_bin=1).guiding_polarity(as_of))) == {"win", "deal", "loss"}
    add_item(as_of.con, 2, "win")
    bin_corpus(as_of.con)
    assert set(polarities(method(guiding_terms_per_bin=1).guiding_polarity(as_of))) == {"win", "loss"}


def test_the_polarity_computing_threshold_counts_all_news(con, as_of):
    add_item(con, 0, "loss again")
    assert set(polarities(method(min_documents=3).guiding_polarity(as_of))) == {"loss"}


def test_the_minimum_grows_with_the_bin(as_of):
    # Once in two items is too seldom, so "win" and "deal" are now in one bin each.
    assert polarities(method(min_bin_rate=0.6).guiding_polarity(as_of)) == approx(
        {"win": 2 / 3 * log(3) * 0.10, "loss": LOSS, "deal": LOSS}
    )


def test_a_window_is_evidence_only_once_it_has_closed(con, as_of):
    before = method().guiding_polarity(as_of)
    add_item(con, -10, "win late", "2018-03-29", date(2018, 4, 3))
    bin_corpus(con)
    assert polarities(method().guiding_polarity(as_of)) == polarities(before)
    assert "late" in polarities(method().guiding_polarity(AsOf(con, "2018-04")))


def test_until_cuts_inside_a_month(con, as_of):
    add_item(con, -10, "late", "2018-03-19", date(2018, 3, 21))
    bin_corpus(con, until=date(2018, 3, 20))
    found = polarities(method().guiding_polarity(AsOf(con, MONTH, date(2018, 3, 20))))
    assert found == approx({"win": WIN, "loss": LOSS, "deal": DEAL})


@pytest.fixture
def disseminated(con, as_of):
    vectors = {"win": [1, 0], "loss": [0, 2], "deal": [-1, 0.001], "say": [3, 4]}
    given(
        con,
        "glove_vectors",
        "term vector",
        *((t, [float(x) for x in v]) for t, v in vectors.items()),
        month=MONTH,
    )
    store(con, "guiding_polarity", method().guiding_polarity(as_of))
    return store(con, "disseminated", method(neighbours=1).disseminated(as_of))


def test_a_neighbour_gets_the_sum_of_polarity_times_cosine(disseminated):
    # The nearest to "deal" is "loss", which guides and so receives nothing.
    assert disseminated == approx({"say": WIN * 0.6 + LOSS * 0.8}, rel=1e-5)


def test_the_dictionary_joins_both_and_states_stability(as_of, disseminated):
    rows = {row["term"]: row for row in method().dictionary(as_of).to_pylist()}
    assert {term: row["polarity"] for term, row in rows.items()} == approx(
        {"win": 1, "loss": LOSS / WIN, "deal": DEAL / WIN, "say": disseminated["say"] / WIN}
    )
    assert [rows[term]["support"] for term in ("win", "say")] == approx([log(2) / log(5), 1])
    assert [rows[term]["origin"] for term in ("win", "say")] == ["guiding", "disseminated"]


def test_the_broader_corpus_has_each_story_once_up_to_the_cutoff(con, as_of):
    add_item(con, 10, "win win say", ticker="B")
    add_item(con, 10, "later", "2018-04-02")
    texts = rows_of(con, "vectors/broader_corpus", cutoff=as_of.cutoff)
    assert texts == sorted((text.split(),) for _, text in CORPUS)
    vocabulary = as_of.query("vectors/vocabulary", min_count=2, max_words=3)
    assert vocabulary["term"].to_pylist() == ["say", "win", "deal"]
    assert rows_of(con, "paper/term_documents", cutoff=as_of.cutoff) == [
        ("deal", 2),
        ("loss", 2),
        ("say", 6),
        ("win", 3),
    ]
