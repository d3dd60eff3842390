"""The measure of SemEval-2017 Task 5, and how sure it is."""

import numpy as np
from numpy.typing import ArrayLike

_RESAMPLES = 1000


def cosine_score(labels: ArrayLike, predictions: ArrayLike) -> float:
    """Σ G·P / (‖G‖ ‖P‖), Equation 2 of Rotim, Tutek and Šnajder (2017). Zero if either is all zeros."""
    return _cosine(_products(np.asarray(labels, float), np.asarray(predictions, float)).sum(axis=1))


def cosine_interval(labels: np.ndarray, predictions: np.ndarray, groups: np.ndarray) -> tuple[float, float]:
    """The 95% bootstrap interval of the cosine, drawing whole groups."""
    sums = np.array([np.bincount(groups, product) for product in _products(labels, predictions)])
    count, random = sums.shape[1], np.random.default_rng(0)
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(_RESAMPLES))
    low, high = np.quantile([_cosine(sums @ times) for times in draws], [0.025, 0.975])
    return float(low), float(high)


def _products(labels: np.ndarray, predictions: np.ndarray) -> np.ndarray:
    return np.array([labels * predictions, labels**2, predictions**2])


def _cosine(sums: np.ndarray) -> float:
    return float(sums[0] / np.sqrt(sums[1] * sums[2])) if sums[0] else 0.0
