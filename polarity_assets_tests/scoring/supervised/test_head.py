import numpy as np
import pytest

from polarity_assets.scoring.supervised.head import fit_head
from polarity_assets.scoring.supervised.headlines import Headlines
from polarity_assets.scoring.supervised.teaching import with_joined_headlines

DIRECTION = np.random.default_rng(0).normal(size=20) / 20


def made_news(count, seed):
    """States, the truth that is linear in them, and a dictionary that is noisy and misses a third."""
    draw = np.random.default_rng(seed)
    states = draw.normal(size=(count, len(DIRECTION)))
    truth = states @ DIRECTION
    scores = np.tanh(truth + draw.normal(scale=0.3, size=count)) * (draw.random(count) > 1 / 3)
    return states, truth, scores


def fitted(states, scores, start):
    return fit_head(states, scores, np.arange(len(scores)), start)


def correlation(left, right):
    return np.corrcoef(left, right)[0, 1]


def test_the_head_is_nearer_the_truth_than_its_teacher():
    states, _, scores = made_news(2000, 1)
    head, _ = fitted(states, scores, None)
    states, truth, scores = made_news(2000, 2)
    assert correlation(head.score(states, scores), truth) > correlation(scores, truth) + 0.2


def test_as_many_texts_are_neutral_as_by_the_dictionary_and_they_lie_around_zero():
    states, _, scores = made_news(2000, 1)
    scored = fitted(states + 3, scores, None)[0].score(states + 3, scores)
    assert np.mean(abs(scored) < 0.125) == pytest.approx(np.mean(abs(scores) < 0.125), abs=0.01)
    assert np.median(scored[abs(scores) < 0.125]) == pytest.approx(0, abs=0.01)


def test_a_start_holds_where_there_is_little_news():
    states, _, scores = made_news(2000, 1)
    start, _ = fitted(states, scores, None)
    states, _, scores = made_news(30, 2)
    cold, warm = (fitted(states, scores, each)[0].weights for each in (None, start))
    assert correlation(warm, DIRECTION) > 0.9 > correlation(cold, DIRECTION)


def test_held_out_scores_do_not_know_their_own_rows():
    draw = np.random.default_rng(0)
    states, scores = draw.normal(size=(200, 300)), draw.uniform(-1, 1, 200)
    assert abs(correlation(fitted(states, scores, None)[1], scores)) < 0.2


def test_joined_headlines_teach_it_to_take_the_other_companys_news_out():
    own, other = np.random.default_rng(0).uniform(-0.5, 0.5, (2, 500))
    states = np.vstack([np.column_stack([own, 0 * other]), np.column_stack([own, other])]) * 10
    scores = np.concatenate([own, own + other])
    head, _ = fit_head(states, scores, np.tile(np.arange(500), 2), None)
    alone, joined = np.split(head.score(states, scores), 2)
    assert joined == pytest.approx(alone, abs=0.01)


def test_a_joined_headline_is_about_one_of_its_two_companies():
    passages = Headlines.of(
        [(f"{name} sells {n} cars", name) for n in range(20) for name in ("Norvik", "Talmar")]
    )
    lessons, own_rows = with_joined_headlines(passages)
    assert lessons.texts[:40] == passages.texts and len(lessons.texts) > 45
    for text, company, own in zip(lessons.texts[40:], lessons.companies[40:], own_rows[40:], strict=True):
        assert passages.texts[own] in text and passages.texts[own + 1] in text
        assert company == passages.companies[own]
