import numpy as np
import pytest

from polarity_assets.methods.glove import nearest_neighbours, neighbours


def test_a_neighbourhood_worked_on_paper():
    vectors = np.array([[1, 0], [-2, 0], [3, 4], [6, -8], [0, 0], [5, 0]], np.float32)
    rows, cosines = nearest_neighbours(vectors, [0], 10)
    assert rows.tolist() == [[5, 2, 3, 4, 1]]
    np.testing.assert_allclose(cosines, [[1, 0.6, 0.6, 0, -1]], atol=1e-5)


def test_blocks_agree_with_a_full_sort_and_change_no_bit(monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(60, 20)).astype(np.float32)
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    of_rows = np.arange(59, 0, -2)
    rows, cosines = nearest_neighbours(vectors, of_rows, 4)
    assert rows.tolist() == np.argsort(-units[of_rows] @ units.T)[:, 1:5].tolist()
    monkeypatch.setattr(neighbours, "_COSINES_AT_ONCE", 420)
    np.testing.assert_array_equal(nearest_neighbours(vectors, of_rows, 4), (rows, cosines))


@pytest.mark.parametrize(
    ("size", "of_rows", "count", "shape"),
    [(0, [], 3, (0, 0)), (1, [0], 3, (1, 0)), (4, [1], 0, (1, 0)), (4, [], 2, (0, 2))],
)
def test_nothing_to_find(size, of_rows, count, shape):
    assert [part.shape for part in nearest_neighbours(np.ones((size, 2)), of_rows, count)] == [shape, shape]
