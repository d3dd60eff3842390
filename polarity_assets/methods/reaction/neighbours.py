"""Finds the words that can stand in each other's place, from the words right beside them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from polarity_assets.methods.reaction.estimates import ratio, scale_rows
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.text import marks

_MIN_COUNT = 2.0
_WORDS_AT_ONCE = 2000
_TELLING_MARKS = (marks.STARTS_PHRASE, marks.BEFORE_FIGURE, marks.AFTER_ARTICLE, marks.NEXT_TO_NAME)


def neighbour_weights(passages: Passages, tuning: Tuning) -> sparse.csr_array:
    """For each word, weights that sum to 1 over the common words most like it. Opposites are among them."""
    size = len(passages.vocabulary)
    words = np.flatnonzero(passages.count >= _MIN_COUNT)
    common = np.flatnonzero(passages.count[words] >= tuning.neighbour_min_count)
    # Among a few words, the nearest are not near.
    if not tuning.neighbours or len(common) < 2 * tuning.dimensions:
        return sparse.csr_array((size, size))
    vectors = _unit_length(usage_vectors(passages, words, tuning.dimensions))
    opposed = -vectors[common].T

    def nearest_to(block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        unlikeness = vectors[block] @ opposed
        _, rows, itself = np.intersect1d(block, common, return_indices=True)
        unlikeness[rows, itself] = 0
        best = np.argpartition(unlikeness, tuning.neighbours, axis=1)[:, : tuning.neighbours]
        cosines = -np.take_along_axis(unlikeness, best, axis=1)
        return words[common[best]].ravel(), cosines.clip(0).ravel() ** 3

    blocks = np.array_split(np.arange(len(words)), len(words) // _WORDS_AT_ONCE + 1)
    with ThreadPoolExecutor(2) as cores:
        nearest, weights = zip(*cores.map(nearest_to, blocks), strict=True)
    places = np.repeat(words, tuning.neighbours), np.concatenate(nearest)
    matrix = sparse.csr_array((np.concatenate(weights), places), (size, size))
    return scale_rows(matrix, ratio(np.ones(size), matrix.sum(axis=1)))


def _side_by_side(passages: Passages) -> sparse.csr_array:
    """For each word, how often each word follows it, each precedes it, and it has each kind of place."""
    size, word = len(passages.vocabulary), passages.word.astype(np.int32)
    first = np.flatnonzero(passages.phrase[1:] == passages.phrase[:-1])
    follows = sparse.csr_array((passages.weight[first], (word[first], word[1:][first])), (size, size))
    places = np.column_stack([passages.count_marked(mark) for mark in _TELLING_MARKS])
    return sparse.hstack([follows, follows.T, sparse.csr_array(places)], format="csr")


def usage_vectors(passages: Passages, words: np.ndarray, dimensions: int) -> np.ndarray:
    """The SVD of positive pointwise mutual information, with the contexts' counts smoothed."""
    counts = _side_by_side(passages)[words]
    counts = counts[:, np.flatnonzero(counts.sum(axis=0))]
    pairs, contexts = counts.tocoo(), counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[pairs.row] * contexts[pairs.col] / contexts.sum()
    information = sparse.csr_array((np.log(pairs.data / expected).clip(0), pairs.coords), counts.shape)
    information.eliminate_zeros()
    left, values = _leading_singular_vectors(information.astype(np.float32), dimensions)
    return left * np.sqrt(values)


def _leading_singular_vectors(matrix: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Halko's randomised SVD. Importing scikit-learn's takes longer than this does."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], count + 10), np.float32)
    for _ in range(5):
        basis = matrix @ (matrix.T @ basis)
        # This makes the columns orthonormal, far sooner than a QR decomposition would.
        precise = basis.astype(float)
        squares, axes = np.linalg.eigh(precise.T @ precise)
        basis = basis @ ratio(axes, np.sqrt(squares * (squares > 1e-10 * squares[-1]))).astype(np.float32)
    projected = matrix.T @ basis
    squares, axes = np.linalg.eigh((projected.T @ projected).astype(float))
    return basis @ axes[:, -count:], np.sqrt(squares[-count:].clip(0))


def _unit_length(vectors: np.ndarray) -> np.ndarray:
    length = np.linalg.norm(vectors, axis=1, keepdims=True)
    return ratio(vectors, length * (length > 1e-6))
