"""The folds of nested cross-validation: 10 outside, and 5 inside each of those."""

import numpy as np

OUTER_FOLDS = 10
Folds = frozenset[int]
# As many triples of folds as there can be if no two share more than one fold.
_DIGITS = ("024", "036", "059", "078", "129", "137", "148", "156", "257", "268", "349", "358", "467")
_TRIPLES = [frozenset(map(int, digits)) for digits in _DIGITS]


def assign_folds(groups: np.ndarray, seed: int | None) -> np.ndarray:
    """Each row's outer fold. Rows of one group share a fold."""
    return np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % OUTER_FOLDS


def inner_folds(outer: int) -> list[Folds]:
    """The nine other folds as five inner ones: four pairs and a single.

    A model that leaves out three folds is an inner model of each of the three. So 20 fits do for 50.
    """
    pairs = [triple - {outer} for triple in _TRIPLES if outer in triple]
    single, *rest = sorted(set(range(OUTER_FOLDS)).difference([outer], *pairs))
    return [*pairs, frozenset([single]), *([frozenset(rest)] if rest else [])]


def rows_in(row_folds: np.ndarray, folds: Folds) -> np.ndarray:
    return np.isin(row_folds, list(folds))
