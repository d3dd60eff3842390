"""Learning from made sentences, with evidence that is given."""

import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse

from polarity_assets.methods.reaction import Evidence, Passages, Tuning, learn
from polarity_assets.methods.reaction.estimates import main_shares
from polarity_assets.text.news_terms import analyse_news

SMALL = Tuning(dimensions=4, neighbours=2, neighbour_min_count=10)
EVIDENCE = {"rise": 0.6, "fall": -0.6, "beat": 0.8, "miss": -0.8} | dict.fromkeys(
    ["sale", "cost", "profit"], 0.001
)
STORIES = [
    *[("Sales rise 5%, beats estimates", 2), ("Sales fall 5%, misses estimates", -2)] * 30,
    *[("Profit rises 5%", 1), ("Profit falls 5%", -1), ("Board meets today", 0)] * 30,
    *[("Costs fall 5%, beats estimates", 2), ("Costs rise 5%, misses estimates", -2)] * 25,
    *[("Sales climb 5%, beats estimates", 0), ("Sales slump 5%, misses estimates", 0)] * 6,
    *[("Sales rise 5% at the new Apple, beats estimates", 2)] * 3,
]


def learned(stories=STORIES, means=EVIDENCE, tuning=SMALL):
    titles, reactions = zip(*stories, strict=True)
    blank = pa.array([""] * len(titles))
    rows = analyse_news(pa.array(titles), blank, blank)
    rows = rows.append_column("weight", [np.ones(len(titles))]).append_column(
        "reaction", [np.array(reactions, float)]
    )
    rows = rows.append_column("item_id", [np.arange(len(titles))])
    size = np.full(len(means), 100.0)
    evidence = Evidence(pa.array(means), np.array(list(means.values())), size / 1000, size, size)
    estimates = learn(lambda: evidence, Passages(rows), tuning)
    return dict(zip(estimates.terms, estimates.polarity, strict=True))


def test_a_rare_word_takes_its_own_companys_sign_though_its_neighbours_are_opposites():
    terms = learned()
    assert terms["climb"] > 0.3
    assert terms["slump"] < -0.3
    assert terms["rise"] > 0.5 > -0.5 > terms["fall"]


def test_neighbours_make_a_rare_word_stronger():
    assert learned()["climb"] > 0.3 + learned(tuning=Tuning(neighbours=0)).get("climb", 0)


def test_a_noun_that_reverses_directions_is_found():
    terms = learned()
    assert terms["cost rise"] == terms["rise cost"] < 0 < terms["cost fall"]
    assert terms["cost climb"] < 0, "a pair that no story has"
    assert "sale rise" not in terms


def test_names_and_words_without_evidence_get_nothing():
    assert not {"apple", "board", "meet"} & learned().keys()


def test_a_phrase_is_a_term_only_if_it_surprises():
    terms = learned(means=EVIDENCE | {"sale fall": 0.9, "profit rise": 0.5})
    assert terms["sale fall"] > 0
    assert "profit rise" not in terms


def test_gloomy_news_does_not_make_every_word_gloomy():
    stories = [("Shares, fall", -1)] * 90 + [("Shares, rise", 1)] * 10
    assert "share" not in learned(stories, EVIDENCE | {"share": 0.001})


def test_a_sum_is_credited_to_its_largest_shares_of_that_sign():
    shares = main_shares(sparse.csr_array([[3.0, 1, 0.5, -2.5], [1, -1, 0, 0]]), most=2)
    assert shares.toarray() == pytest.approx(np.array([[1.5, 0.5, 0, 0], [0, 0, 0, 0]]))


def test_a_phrasal_verb_is_weaker_than_its_particle():
    stories = [("Acme sets up a unit", 0), ("Profit up 5%, beats estimates", 2), ("Sales up 5%", 1)] * 10
    terms = learned(STORIES + stories, EVIDENCE | {"up": 0.6, "set": 0.001})
    assert 0 < 2 * terms["set up"] < terms["up"] / 2
    assert "profit up" not in terms
