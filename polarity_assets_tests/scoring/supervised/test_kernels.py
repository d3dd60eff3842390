from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.scoring.supervised import kernels
from polarity_assets.scoring.supervised.kernels import Kernel, kernel_sum, spectrum_kernel
from polarity_assets.scoring.supervised.subsequences import subsequence_kernel

TEXTS = st.lists(st.text("ab é📈", max_size=8), min_size=1, max_size=4)


def subsequence_features(text, length, decay):
    features = Counter()
    for places in combinations(range(len(text)), length):
        features["".join(text[at] for at in places)] += decay ** (places[-1] - places[0] + 1)
    return features


def naive_kernel(left, right, features):
    def product(first, second):
        return sum(value * features(second)[key] for key, value in features(first).items())

    return [[product(s, t) / ((product(s, s) * product(t, t)) ** 0.5 or 1) for t in right] for s in left]


@given(TEXTS, TEXTS, st.integers(1, 4), st.floats(0.1, 1))
def test_the_subsequence_kernel_equals_its_definition(left, right, length, decay):
    expected = naive_kernel(left, right, lambda text: subsequence_features(text, length, decay))
    np.testing.assert_allclose(subsequence_kernel(left, right, length, decay), expected, atol=1e-9)


def test_the_subsequence_kernel_gives_lodhis_example_across_bundles():
    right = ["x" * (at % 7) for at in range(150)]
    right[100] = "car"
    kernel = subsequence_kernel(["cat"], right, 2, 0.5)
    assert np.flatnonzero(kernel) == [100]
    assert kernel[0, 100] == pytest.approx(1 / (2 + 0.5**2))


@given(TEXTS, TEXTS, st.integers(1, 4))
def test_the_spectrum_kernel_equals_its_definition(left, right, n):
    expected = naive_kernel(left, right, lambda s: Counter(s[at : at + n] for at in range(len(s) - n + 1)))
    np.testing.assert_allclose(spectrum_kernel(left, right, n), expected, atol=1e-9)


def test_the_cosine_kernel_is_the_papers():
    others = np.array([[5.0, 0], [0, 2], [-1, 0]])
    assert Kernel("v", "cosine", 3).matrix(np.array([[1.0, 0]]), others).tolist() == [[1, 0.125, 0]]


def test_a_sum_weighs_each_view_in_every_block(monkeypatch):
    monkeypatch.setattr(kernels, "_ROWS_AT_ONCE", 2)
    a, b = np.random.default_rng(0).normal(size=(2, 5, 3))
    rows = {"a": a, "b": b}
    total = kernel_sum([Kernel("a", "linear", weight=2), Kernel("b", "rbf", 0.5, weight=3)], rows, rows)
    np.testing.assert_allclose(total, 2 * a @ a.T + 3 * np.exp(-0.5 * ((b[:, None] - b) ** 2).sum(axis=2)))
