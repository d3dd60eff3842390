"""Embedding neighbourhoods (the paper's Definition 6)."""

import numpy as np
from numpy.typing import ArrayLike

# Unit vectors are rounded to whole multiples of 1 / _SCALE. Their products then sum exactly, so the
# result is the same in whatever order, and on however many threads, the linear algebra library adds them.
_SCALE = 2**20
_COSINES_AT_ONCE = 4_000_000


def nearest_neighbours(vectors: np.ndarray, of_rows: ArrayLike, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The nearest other rows to each of `of_rows`, and their cosines, which are good to five decimals.

    Both arrays have min(count, len(vectors) - 1) columns, nearest first and ties to the lower row.
    A row of zeros has a cosine of 0 with everything.
    """
    of_rows, size = np.asarray(of_rows, np.intp), len(vectors)
    count = max(0, min(count, size - 1))
    neighbours, cosines = np.empty((len(of_rows), count), np.intp), np.empty((len(of_rows), count))
    if count == 0:
        return neighbours, cosines
    units = vectors.astype(np.float64)
    norms = np.linalg.norm(units, axis=1, keepdims=True)
    units = np.rint(units * _SCALE / np.where(norms > 0, norms, 1))
    block_size = max(1, _COSINES_AT_ONCE // size)
    for start in range(0, len(of_rows), block_size):
        block = slice(start, start + block_size)
        rows = of_rows[block]
        # One integer orders by falling cosine and then by row.
        keys = (units[rows] @ units.T).astype(np.int64)
        keys *= -size
        keys += np.arange(size)
        keys[np.arange(len(rows)), rows] = np.iinfo(np.int64).max
        keys.partition(count - 1, axis=1)
        negated_products, neighbours[block] = np.divmod(np.sort(keys[:, :count], axis=1), size)
        cosines[block] = np.clip(-negated_products / _SCALE**2, -1, 1)
    return neighbours, cosines
