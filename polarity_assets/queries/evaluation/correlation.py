"""Spearman's correlation, with a standard error that allows for items that come in clusters."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc


class Correlation(NamedTuple):
    value: float
    standard_error: float
    clusters: int

    def interval(self) -> tuple[float, float]:
        """95%, by Student's t on the clusters. Fisher's transformation keeps it within [-1, 1]."""
        from scipy.special import stdtrit

        if abs(self.value) >= 1:
            return self.value, self.value
        margin = stdtrit(self.clusters - 1, 0.975) * self.standard_error / (1 - self.value**2)
        low, high = np.tanh(np.arctanh(self.value) + np.array([-margin, margin]))
        return float(low), float(high)


def spearman(x: np.ndarray, y: np.ndarray, clusters: np.ndarray, overlap: bool = False) -> Correlation | None:
    """None where it is undefined: x or y is constant, or there is only one cluster.

    The variance is the sandwich estimate: each item's influence on the correlation, summed within
    its cluster and then squared. With `overlap`, clusters that are next in order may be related too.
    """
    names, cluster_of = np.unique(clusters, return_inverse=True)
    if len(names) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    x, y = _standard_ranks(x), _standard_ranks(y)
    value = float(np.clip(np.mean(x * y), -1, 1))
    sums = np.bincount(cluster_of, x * y - value * (x * x + y * y) / 2) / len(x)
    variance = np.sum(sums**2) + (max(2 * np.sum(sums[1:] * sums[:-1]), 0) if overlap else 0)
    return Correlation(value, float(np.sqrt(variance * len(names) / (len(names) - 1))), len(names))


def pooled(parts: list[Correlation], sizes: list[int]) -> Correlation:
    """The mean of correlations from separate samples, weighted by their sizes."""
    values, errors, clusters = np.array(parts).T
    weights = np.array(sizes) / sum(sizes)
    return Correlation(float(weights @ values), float(np.linalg.norm(weights * errors)), int(clusters.sum()))


def _standard_ranks(values: np.ndarray) -> np.ndarray:
    """Ties share their mean rank."""
    ranks = pc.rank_quantile(values).to_numpy()
    return (ranks - ranks.mean()) / ranks.std()
