"""Three regressors on a ready kernel matrix. Each can predict any folds from the other folds.

`c` is the SVR's C. For the two ridge regressions it is 1 / penalty, so that larger always fits closer.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy.linalg import cho_factor, cho_solve, solve
from sklearn import config_context
from sklearn.svm import SVR

from polarity_assets.scoring.supervised.folds import OUTER_FOLDS, Folds, rows_in

_JITTER = 1e-4
_ROWS_AT_ONCE = 4096


class Solution(NamedTuple):
    """A prediction is kernel row · weights + intercept."""

    weights: np.ndarray
    intercept: float = 0.0


class Learner:
    """`kernel` has a row for each label, and a column for each of the rows listed in `basis`."""

    description: str

    def __init__(self, kernel: np.ndarray, basis: np.ndarray, labels: np.ndarray, folds: np.ndarray) -> None:
        self.kernel, self.basis, self.labels, self.folds = kernel, basis, labels, folds

    def fit(self, c: float) -> Solution:
        raise NotImplementedError

    def held_out(self, left_out: Sequence[Folds], cs: Sequence[float]) -> list[np.ndarray]:
        """For each set of folds, its rows as predicted from all other rows: one line for each rising c."""
        raise NotImplementedError


class SupportVectors(Learner):
    description = "support vector regression"

    def fit(self, c: float) -> Solution:
        return _fit_svr(self.kernel, self.labels, c)

    def held_out(self, left_out: Sequence[Folds], cs: Sequence[float]) -> list[np.ndarray]:
        # LIBSVM releases the GIL.
        predict = delayed(partial(self._predict, cs=cs))
        return Parallel(n_jobs=-1, prefer="threads")(predict(folds) for folds in left_out)

    def _predict(self, folds: Folds, cs: Sequence[float]) -> np.ndarray:
        held = rows_in(self.folds, folds)
        columns = self.kernel.compress(~held, axis=1)
        training, testing = columns[~held], columns[held]
        lines, is_bounded = [], True
        for c in cs:
            # Once no weight is at its bound C, a larger C has the same solution.
            if is_bounded:
                weights, intercept = _fit_svr(training, self.labels[~held], c)
                is_bounded = np.abs(weights).max() >= c
            lines.append(np.einsum("ij,j->i", testing, weights) + intercept)
        return np.array(lines)


def _fit_svr(kernel: np.ndarray, labels: np.ndarray, c: float) -> Solution:
    with config_context(assume_finite=True, skip_parameter_validation=True):
        svr = SVR(kernel="precomputed", C=c).fit(kernel, labels)
    weights = np.zeros(len(labels))
    weights[svr.support_] = svr.dual_coef_[0]
    return Solution(weights, float(svr.intercept_[0]))


class KernelRidge(Learner):
    """With A = (K + I/c)⁻¹, the rows S are predicted from the rest as y_S − (A_SS)⁻¹ (A y)_S: no refit."""

    description = "kernel ridge regression"

    def fit(self, c: float) -> Solution:
        return Solution(self._inverse(c) @ self.labels)

    def held_out(self, left_out: Sequence[Folds], cs: Sequence[float]) -> list[np.ndarray]:
        held = [rows_in(self.folds, folds) for folds in left_out]
        predictions = [np.empty((len(cs), rows.sum())) for rows in held]
        for line, c in enumerate(cs):
            inverse = self._inverse(c)
            weights = inverse @ self.labels
            for rows, predicted in zip(held, predictions, strict=True):
                errors = solve(inverse[np.ix_(rows, rows)], weights[rows], assume_a="pos")
                predicted[line] = self.labels[rows] - errors
        return predictions

    def _inverse(self, c: float) -> np.ndarray:
        identity = np.eye(len(self.labels))
        return cho_solve(cho_factor(self.kernel + identity / c), identity)


class Nystroem(Learner):
    """Ridge regression on the kernel's columns for a sample of rows, from sums that are kept per fold."""

    description = "ridge regression on a Nyström approximation of the kernel"

    def __init__(self, kernel: np.ndarray, basis: np.ndarray, labels: np.ndarray, folds: np.ndarray) -> None:
        super().__init__(kernel, basis, labels, folds)
        size = len(basis)
        # Repeated headlines make the sample's own kernel singular.
        self.penalty = kernel[basis].astype(float) + _JITTER * np.eye(size)
        self.squares, self.products = np.zeros((OUTER_FOLDS, size, size)), np.zeros((OUTER_FOLDS, size))
        for fold in range(OUTER_FOLDS):
            rows = np.flatnonzero(folds == fold)
            for part in np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1):
                block = kernel[part].astype(float)
                self.squares[fold] += block.T @ block
                self.products[fold] += labels[part] @ block

    def fit(self, c: float) -> Solution:
        return Solution(self._weights(frozenset(), [c])[0])

    def held_out(self, left_out: Sequence[Folds], cs: Sequence[float]) -> list[np.ndarray]:
        return [
            self._weights(folds, cs).astype(self.kernel.dtype) @ self.kernel[rows_in(self.folds, folds)].T
            for folds in left_out
        ]

    def _weights(self, left_out: Folds, cs: Sequence[float]) -> np.ndarray:
        is_used = ~rows_in(np.arange(OUTER_FOLDS), left_out)
        squares, products = np.tensordot(is_used, self.squares, 1), is_used @ self.products
        return np.array([cho_solve(cho_factor(squares + self.penalty / c), products) for c in cs])
