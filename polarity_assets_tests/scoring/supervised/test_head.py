import numpy as np
import pytest

from polarity_assets.scoring.supervised.head import fit_head

DIRECTION = np.random.default_rng(0).normal(size=20) / 20


def made_news(count, seed):
    """States, the truth that is linear in them, and a dictionary that is noisy and misses a third."""
    draw = np.random.default_rng(seed)
    states = draw.normal(size=(count, len(DIRECTION)))
    truth = states @ DIRECTION
    scores = np.tanh(truth + draw.normal(scale=0.3, size=count)) * (draw.random(count) > 1 / 3)
    return states, truth, scores


def correlation(left, right):
    return np.corrcoef(left, right)[0, 1]


def test_the_head_is_nearer_the_truth_than_its_teacher():
    states, _, scores = made_news(2000, 1)
    head, _ = fit_head(states, scores, None)
    states, truth, scores = made_news(2000, 2)
    assert correlation(head.score(states, scores), truth) > correlation(scores, truth) + 0.2


def test_as_many_texts_are_neutral_as_by_the_dictionary_and_they_lie_around_zero():
    states, _, scores = made_news(2000, 1)
    scored = fit_head(states + 3, scores, None)[0].score(states + 3, scores)
    assert np.mean(abs(scored) < 0.125) == pytest.approx(np.mean(abs(scores) < 0.125), abs=0.01)
    assert np.median(scored[abs(scores) < 0.125]) == pytest.approx(0, abs=0.01)


def test_a_start_holds_where_there_is_little_news():
    states, _, scores = made_news(2000, 1)
    start, _ = fit_head(states, scores, None)
    states, _, scores = made_news(30, 2)
    cold, warm = (fit_head(states, scores, each)[0].weights for each in (None, start))
    assert correlation(warm, DIRECTION) > 0.9 > correlation(cold, DIRECTION)


def test_held_out_scores_do_not_know_their_own_rows():
    draw = np.random.default_rng(0)
    states, scores = draw.normal(size=(200, 300)), draw.uniform(-1, 1, 200)
    assert abs(correlation(fit_head(states, scores, None)[1], scores)) < 0.2
