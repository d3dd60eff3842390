"""Minimises J = Σ f(X_ij) (w_i · w_j + b_i + b_j - log X_ij)², with f(x) = min(1, x / x_max) ^ alpha.

X is symmetric, so a word has one vector and a pair is visited once an epoch. An epoch is a tournament
between the groups of words: the matches of a round share no word, so they can run on any number of
threads, in any order, with the same result.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from polarity_assets.methods.glove.counting import GROUPS, UNIT
from polarity_assets.progress import progress_bar
from polarity_assets.settings.vectors import VectorSettings
from polarity_assets.workers import Workers, kernel

PAIR = np.dtype([("left", "u4"), ("right", "u4"), ("weight", "f4"), ("log_count", "f4")])
# Columns of a word's state. The last two are AdaGrad's sums of squared gradients.
BIAS, VECTOR_SQUARES, BIAS_SQUARES = range(3)


class _Pairs(NamedTuple):
    """All pairs. Those of group a's words with group b's are pairs[starts[a, b]:starts[a, b + 1]]."""

    pairs: np.ndarray
    starts: np.ndarray
    is_paired: np.ndarray


def train(counts: list[csr_array], settings: VectorSettings, workers: Workers) -> np.ndarray:
    """The vectors for the matrices of count_pairs, which are used up to save memory."""
    rows, vocabulary_size = counts[0].shape
    pairs, starts, is_paired = _shuffled_pairs(counts, settings, workers)
    random = np.random.default_rng(settings.seed)
    vectors = (random.random((GROUPS * rows, settings.dimensions), np.float32) - 0.5) / settings.dimensions
    vectors[~is_paired] = 0
    state = np.ones((GROUPS * rows, 3), np.float32)
    state[:, BIAS] = 0
    rate = np.float32(settings.learning_rate)
    rounds = [np.array_split(matches, min(workers.count, len(matches))) for matches in _rounds(starts)]

    def play(matches: np.ndarray) -> None:
        descend(pairs, matches.reshape(-1, 2), vectors, state, rate)

    epochs = settings.epochs if len(pairs) else 0
    with progress_bar("Fitting word vectors", epochs, "epochs") as bar:
        for _ in range(epochs):
            for turn in random.permutation(len(rounds)):
                own, *others = rounds[turn]
                playing = workers.map(play, others)
                play(own)
                list(playing)
            bar.update()
    return vectors[_slots(np.arange(vocabulary_size), rows)]


def _slots(words: np.ndarray, rows: int) -> np.ndarray:
    """A group's words lie together in memory, so that threads do not share cache lines."""
    return words % GROUPS * rows + words // GROUPS


def _shuffled_pairs(counts: list[csr_array], settings: VectorSettings, workers: Workers) -> _Pairs:
    rows = counts[0].shape[0]
    group_starts = np.cumsum([0, *(matrix.nnz for matrix in counts)])
    pairs = np.empty(group_starts[-1], PAIR)
    is_paired = np.zeros(GROUPS * rows, bool)

    def fill(group: int) -> np.ndarray:
        matrix, counts[group] = counts[group], None
        matrix.sort_indices()  # Until now, their order follows the documents'.
        other_groups = (matrix.indices % GROUPS).astype(np.uint8)
        order = np.random.default_rng([settings.seed, group]).permutation(matrix.nnz)
        order = order[np.argsort(other_groups[order], kind="stable")]
        count = matrix.data[order] / UNIT
        own = pairs[group_starts[group] : group_starts[group + 1]]
        own["left"] = np.repeat(group * rows + np.arange(rows), np.diff(matrix.indptr))[order]
        own["right"] = _slots(matrix.indices[order], rows)
        own["weight"] = np.minimum(1, count / settings.x_max) ** settings.alpha
        own["log_count"] = np.log(count)
        is_paired[own["left"]] = is_paired[own["right"]] = True
        return group_starts[group] + np.cumsum([0, *np.bincount(other_groups, minlength=GROUPS)])

    return _Pairs(pairs, np.array(list(workers.map(fill, range(GROUPS)))), is_paired)


def _rounds(starts: np.ndarray) -> list[np.ndarray]:
    """Each round's matches, each match's spans of pairs, and each span's start and stop.

    Group a meets group a XOR r in round r, so every two groups meet once, and in round 0 each meets itself.
    """
    return [
        np.array(
            [
                [starts[left, right : right + 2] for left, right in sorted({(a, a ^ turn), (a ^ turn, a)})]
                for a in range(GROUPS)
                if a <= a ^ turn
            ]
        )
        for turn in range(GROUPS)
    ]


@kernel
def descend(
    pairs: np.ndarray, spans: np.ndarray, vectors: np.ndarray, state: np.ndarray, rate: float
) -> None:
    """One AdaGrad step on J / 2 for each pair in the spans.

    A vector has one step size, from the mean of its squared gradient, which spares a square root and a
    division in every dimension.
    """
    dimensions = vectors.shape[1]
    per_dimension = np.float32(1 / dimensions)
    for span in range(len(spans)):
        for at in range(spans[span, 0], spans[span, 1]):
            pair = pairs[at]
            i, j = pair.left, pair.right
            product = norm_i = norm_j = np.float32(0)
            for k in range(dimensions):
                product += vectors[i, k] * vectors[j, k]
                norm_i += vectors[i, k] * vectors[i, k]
                norm_j += vectors[j, k] * vectors[j, k]
            slope = pair.weight * (product + state[i, BIAS] + state[j, BIAS] - pair.log_count)
            square = slope * slope
            state[i, VECTOR_SQUARES] += square * norm_j * per_dimension
            state[j, VECTOR_SQUARES] += square * norm_i * per_dimension
            step_i = rate * slope / np.sqrt(state[i, VECTOR_SQUARES])
            step_j = rate * slope / np.sqrt(state[j, VECTOR_SQUARES])
            for k in range(dimensions):
                old_i, old_j = vectors[i, k], vectors[j, k]
                vectors[i, k] = old_i - step_i * old_j
                vectors[j, k] = old_j - step_j * old_i
            for word in (i, j):
                state[word, BIAS_SQUARES] += square
                state[word, BIAS] -= rate * slope / np.sqrt(state[word, BIAS_SQUARES])
