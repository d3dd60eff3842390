from datetime import date
from math import sqrt

import pytest

from polarity_assets.methods.method import AsOf
from polarity_assets.methods.reaction.method import ReactionMethod
from polarity_assets.settings.model import Settings
from polarity_assets_tests.given import given, rows_of

MONTH = "2018-03"


@pytest.fixture
def method(home):
    return ReactionMethod(Settings(), home)


def test_evidence_is_the_mean_beyond_the_drift_of_a_term_that_several_stocks_had_by_then(con, method):
    items = [("A", 1, date(2018, 3, 14), 2.0), ("B", 1, date(2018, 3, 14), -2.0)]
    items += [("C", 2, date(2018, 3, 14), 2.0), ("C", 3, date(2018, 4, 2), 5.0)]
    given(con, "weighted_news", "ticker item_id end_on reaction", *items, month=MONTH, weight=1.0)
    given(
        con,
        "binned_corpus",
        "ticker term wording closed_month documents reaction_sum move_sum",
        ("A", "rise", "rose", MONTH, 2, 2.0, 0.02),
        ("B", "rise", None, MONTH, 1, 4.0, 0.04),
        ("C", "rise", "rising", "2018-04", 9, 5.0, 0.5),
        ("A", "gadget", None, MONTH, 1, 2.0, 0.02),
        month=MONTH,
        bin=2.0,
        weight=1.0,
    )
    (row,) = method.guiding_polarity(AsOf(con, MONTH)).to_pylist()
    assert (row["term"], row["text"], row["documents"]) == ("rise", "rose", 3)
    assert (row["polarity"], row["error"], row["mean_move"]) == pytest.approx(
        ((6 - 2 * 2 / 3) / 2 / 2, sqrt((20 + 4 * 3) / 2) / 2 / 2, 0.03)
    )
    assert rows_of(con, "reaction/term_uses", term="gadget", month=MONTH) == [(1, False)]


def given_guides(con, *rows):
    given(con, "guiding_polarity", "term weight polarity", *rows, month=MONTH, scale=1.0, error=0.1)


def test_a_real_phrase_holds_together_and_is_no_fragment(con, method):
    given_guides(
        con,
        *[(word, 100.0, 0.0) for word in ("complete", "response", "letter", "public", "offering")],
        ("say", 10_000.0, 0.0),
        ("say letter", 50.0, 0.0),
        ("complete response", 22.0, -1.0),
        ("response letter", 20.0, -1.0),
        ("complete response letter", 20.0, -1.0),
        ("public offering", 5.0, -1.0),
    )
    assert [term for term in method.evidence(AsOf(con, MONTH)).terms if " " in term] == [
        "complete response letter"
    ]


def test_a_words_mean_elsewhere_leaves_out_a_phrase_whose_other_word_explains_it(con, method):
    given_guides(con, ("public", 100.0, -0.4), ("offering", 100.0, -0.9), ("public offering", 40.0, -1.0))
    evidence = method.evidence(AsOf(con, MONTH))
    assert dict(zip(evidence.terms, evidence["elsewhere"], strict=True)) == pytest.approx(
        {"public": 0, "offering": -0.9}
    )
