"""The folds of nested cross-validation: 10 outside, and 5 inside each of those."""

import numpy as np

OUTER_FOLDS = 10
Folds = frozenset[int]


def assign_folds(groups: np.ndarray, seed: int | None) -> np.ndarray:
    """Each row's outer fold. Rows of one group share a fold."""
    return np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % OUTER_FOLDS


def inner_folds(outer: int) -> list[Folds]:
    """The nine other folds as five inner ones: four pairs and a single.

    Folds 0 to 8 are the points of a 3 × 3 grid that wraps round, and a fold's pairs are the four lines
    through it. So the model that leaves out a line serves three outer folds, and 25 fits do for 50.
    """
    if outer == 9:
        return [frozenset(folds) for folds in ((0, 1), (3, 4), (6, 7), (2, 5), (8,))]
    pairs = {frozenset((other, _third_on_line(outer, other))) for other in range(9) if other != outer}
    return [*sorted(pairs, key=min), frozenset((9,))]


def rows_in(row_folds: np.ndarray, folds: Folds) -> np.ndarray:
    return np.isin(row_folds, list(folds))


def _third_on_line(first: int, second: int) -> int:
    return -(first // 3 + second // 3) % 3 * 3 + -(first + second) % 3
