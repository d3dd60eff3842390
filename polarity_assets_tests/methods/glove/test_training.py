import numpy as np
import pytest

from polarity_assets.methods.glove import fit_vectors, nearest_neighbours, training
from polarity_assets.methods.glove.training import BIAS, PAIR, descend
from polarity_assets.settings.vectors import VectorSettings

SMALL = VectorSettings(dimensions=37, epochs=3, window=4)


def test_a_step_follows_the_numerical_gradient():
    random = np.random.default_rng(0)
    vectors, state = random.normal(size=(2, 37)).astype("f4"), random.uniform(1, 2, (2, 3)).astype("f4")
    before, squares = np.column_stack([vectors, state[:, BIAS]]).astype("f8"), state[:, 1:].astype("f8")

    def half_cost(words):
        return 0.7 * (words[0, :-1] @ words[1, :-1] + words[:, -1].sum() - 1.5) ** 2 / 2

    nudges = 1e-5 * np.eye(before.size).reshape(-1, *before.shape)
    gradient = (
        np.reshape([half_cost(before + d) - half_cost(before - d) for d in nudges], before.shape) / 2e-5
    )
    squares += np.column_stack([(gradient[:, :-1] ** 2).mean(axis=1), gradient[:, -1] ** 2])

    descend(np.array([(0, 1, 0.7, 1.5)], PAIR), np.array([[0, 1]]), vectors, state, np.float32(0.1))

    expected = before - 0.1 * gradient / np.sqrt(np.repeat(squares, [37, 1], axis=1))
    np.testing.assert_allclose(np.column_stack([vectors, state[:, BIAS]]), expected, atol=1e-5)
    np.testing.assert_allclose(state[:, 1:], squares, rtol=1e-5)


def test_an_epoch_visits_each_pair_once_with_its_weight_and_log_count(batched, monkeypatch):
    visited = []

    def record(pairs, spans, *_):
        visited.extend(pair[2:] for start, stop in spans for pair in pairs[start:stop].tolist())

    monkeypatch.setattr(training, "descend", record)
    corpus = [[0, 1]] + [[32, 0]] * 4 + [[33, 2]] * 9 + [[5, 68]] * 20
    fit_vectors(batched(corpus), 70, VectorSettings(epochs=1, x_max=16.0, alpha=0.5))
    np.testing.assert_allclose(
        sorted(visited), np.column_stack([[0.25, 0.5, 0.75, 1], np.log([1, 4, 9, 20])])
    )


def test_the_matches_of_a_round_share_no_group():
    groups = training.GROUPS
    starts = np.arange(groups)[:, None] * groups + np.arange(groups + 1)
    for matches in training._rounds(starts):
        players = [group for match in matches for group in set(np.ravel(np.divmod(match[:, 0], groups)))]
        assert sorted(players) == list(range(groups))


@pytest.mark.parametrize("threads", [2, 5, 40])
def test_threads_order_and_batching_change_no_bit(documents, batched, monkeypatch, threads):
    monkeypatch.setattr(training.Workers, "count", 1)
    expected = fit_vectors(batched(documents), 70, SMALL)
    monkeypatch.setattr(training.Workers, "count", threads)
    assert fit_vectors(batched(documents[::-1], 7), 70, SMALL).tobytes() == expected.tobytes()


def test_the_seed_matters(documents, batched):
    other = SMALL.model_copy(update={"seed": 1})
    assert not np.allclose(
        fit_vectors(batched(documents), 70, SMALL), fit_vectors(batched(documents), 70, other)
    )


def test_words_of_one_topic_become_neighbours(batched):
    random = np.random.default_rng(0)
    corpus = [random.integers(15, size=12) * 5 + at % 5 for at in range(500)] + [
        random.integers(75, size=12) for _ in range(500)
    ]
    neighbours, _ = nearest_neighbours(fit_vectors(batched(corpus), 75, VectorSettings()), range(75), 5)
    assert (neighbours % 5 == np.arange(75)[:, None] % 5).mean() > 0.95


@pytest.mark.parametrize(
    ("corpus", "size", "paired"),
    [([], 0, []), ([], 3, []), ([[], [-1]], 0, []), ([[0, 0], [1]], 2, []), ([[0, 2], [1]], 3, [0, 2])],
)
def test_only_words_that_are_near_another_get_a_vector(batched, corpus, size, paired):
    vectors = fit_vectors(batched(corpus), size, SMALL)
    assert (vectors.shape, vectors.dtype) == ((size, 37), np.float32)
    assert np.flatnonzero(vectors.any(axis=1)).tolist() == paired


def test_the_boldest_settings_stay_finite(documents, batched):
    settings = VectorSettings(learning_rate=1.0, x_max=1e-300, dimensions=1000)
    assert np.isfinite(fit_vectors(batched(documents), 70, settings)).all()
