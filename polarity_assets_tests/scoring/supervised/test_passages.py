import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.scoring.supervised.passages import LONGEST_PASSAGE, passages_of, text_scores


def test_a_title_is_a_passage_of_its_own_and_a_short_paragraph_stays_whole():
    text = "Norvik gains\r\n\r\nSales rose. Costs\nfell.\n\n \n"
    assert passages_of(text) == ["Norvik gains", "Sales rose. Costs fell."]


def test_a_long_paragraph_is_cut_between_sentences():
    sentence = "Mr. Roe of Norvik Inc. Europe said that U.S. Steel " + "and others " * 8 + "rose 3.5%."
    assert passages_of(f"{sentence} " * 5) == [sentence] * 5


@given(st.lists(st.sampled_from(["Sales rose.", "fell", "\n\n", "x" * 700, "and so on " * 40]), max_size=12))
def test_nothing_is_lost_and_no_passage_is_too_long(pieces):
    text = " ".join(pieces)
    passages = passages_of(text)
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(0 < len(passage) <= LONGEST_PASSAGE for passage in passages)


def test_passages_weigh_by_place_target_and_strength():
    scores, names_target = np.array([0.3, 0.0, -0.9, 0.7]), np.array([False, True, True, False])
    weights = [0.1, 0.5 * 1.0, 0.5 * 0.25 * 0.8]
    found = text_scores(scores, names_target, np.array([0, 2, 2, 2]), 4)
    assert found == pytest.approx([0.3, 0, np.average(scores[1:], weights=weights), 0])
