"""What a word's meaning adds, on made polarities for real words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from polarity_assets.methods.meanings import meaning_vectors
from polarity_assets.methods.reaction import Evidence, Passages, Tuning, learn
from polarity_assets.methods.reaction.leanings import Ridge, leanings
from polarity_assets.methods.reaction.prior import NO_PRIOR
from polarity_assets.methods.reaction.tables import make_tables
from polarity_assets.text.marks import STARTS_PHRASE, STARTS_SENTENCE

GOOD = """good great excellent strong superb solid robust healthy bright happy improve succeed thrive flourish
boost gain win praise delight outstanding fantastic terrific splendid prosper excel impressive favorable"""
BAD = """bad awful terrible weak poor dreadful bleak grim sad sick worsen suffer collapse crumble hurt lose
blame damage dismal horrible miserable disastrous deteriorate falter lousy gloomy harmful"""
PLAIN = """table window river monday paper yellow wooden walk carry round annual northern street chair bottle
describe contain usual plastic garden letter eastern square pencil wander count metal"""
UNSEEN = ["wonderful", "horrendous", "kitchen", "zzzq"]


def passages_of(words):
    story = {"words": [words], "marks": [[STARTS_PHRASE | STARTS_SENTENCE] * len(words)]}
    return Passages(pa.table(story | {"item_id": [1], "weight": [200.0], "reaction": [0.0]}))


def leaning_of(polarities):
    passages = passages_of([*polarities, *UNSEEN])
    polarity = np.array([polarities.get(word, 0) for word in passages.vocabulary])
    found = leanings(polarity, Ridge(10 * polarity, passages, Tuning()), passages, Tuning())
    return found, passages.vocabulary


TAUGHT = {
    word: value for words, value in ((GOOD, 0.5), (BAD, -0.5), (PLAIN, 0.001)) for word in words.split()
}


def test_a_word_without_evidence_leans_as_the_words_like_it_do():
    found, words = leaning_of(TAUGHT)
    added = dict(zip(words, found.shares.sum(axis=1), strict=True))
    assert found.credit == 1
    assert added["wonderful"] > 0.02
    assert added["horrendous"] < -0.02
    assert added["kitchen"] == added["zzzq"] == 0


def test_the_sign_comes_from_the_evidence_and_not_from_the_vectors():
    upright, _ = leaning_of(TAUGHT)
    upside_down, _ = leaning_of({word: -value for word, value in TAUGHT.items()})
    assert upside_down.shares.toarray() == pytest.approx(-upright.shares.toarray())


def test_a_word_is_credited_to_others_of_its_sign():
    found, words = leaning_of(TAUGHT)
    assert not found.shares.diagonal().any()
    assert {words[each] for each in found.shares[[words.index("horrendous")]].indices} <= {*BAD.split()}


@pytest.mark.parametrize("seed", range(5))
def test_polarities_that_meanings_cannot_foretell_pass_on_nothing(seed):
    shuffled = np.random.default_rng(seed).permutation([*TAUGHT.values()])
    found, _ = leaning_of(dict(zip(TAUGHT, shuffled, strict=True)))
    assert found.credit == 0
    assert not found.shares.toarray().any()


def test_inflections_have_no_vector_of_their_own():
    assert np.linalg.norm(meaning_vectors(["rise", "risen", "zzzq"]), axis=1) == pytest.approx([1, 0, 0])


def test_a_polarity_that_is_all_borrowed_still_adds_up_from_its_sources():
    means = TAUGHT | {"wonderful": 0.001}
    size = np.full(len(means), 100.0)
    evidence = Evidence(pa.array(means), np.array([*means.values()]), size / 1000, size, size)
    passages = passages_of([*means])
    tables = make_tables(
        learn(lambda: evidence, passages, Tuning()), evidence, passages, 1, NO_PRIOR, {}, frozenset()
    )
    (row,), (borrowed,) = (
        table.filter(pc.field("term") == "wonderful").to_pylist()
        for table in (tables.dictionary, tables.disseminated)
    )
    lent = np.dot(borrowed["factors"], [means[source] for source in borrowed["sources"]])
    assert row["scale"] * (0.001 + lent) == pytest.approx(row["polarity"])
    assert row["origin"] == "disseminated"
