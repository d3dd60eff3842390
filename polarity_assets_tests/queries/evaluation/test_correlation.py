import numpy as np
import pytest
from scipy.stats import spearmanr

from polarity_assets.queries.evaluation.correlation import Correlation, pooled, spearman


def test_the_value_is_scipys_also_with_ties():
    random = np.random.default_rng(0)
    x = random.integers(-1, 2, 500).astype(float)
    y = (x + random.normal(size=500)).round(1)
    assert spearman(x, y, np.arange(500)).value == pytest.approx(spearmanr(x, y).statistic)


def test_the_interval_holds_where_each_day_moves_together():
    random = np.random.default_rng(1)
    days = np.repeat(np.arange(40), 30)

    def share_covering_zero(clusters):
        samples = (random.normal(size=(2, 40))[:, days] + random.normal(size=(2, 1200)) for _ in range(200))
        return np.mean([np.prod(spearman(x, y, clusters).interval()) < 0 for x, y in samples])

    assert 0.9 < share_covering_zero(days) < 0.99
    assert share_covering_zero(np.arange(1200)) < 0.7


def test_overlapping_days_widen_the_interval():
    days = np.arange(200)
    x, y = np.repeat(np.random.default_rng(2).normal(size=(2, 100)), 2, axis=1)
    assert spearman(x, y, days, overlap=True).standard_error > 1.3 * spearman(x, y, days).standard_error


@pytest.mark.parametrize(
    ("x", "clusters"),
    [([], []), ([1, 1, 1], [1, 2, 3]), ([1, 2, 3], [7, 7, 7])],
    ids=["none", "flat", "one day"],
)
def test_an_undefined_correlation_is_none(x, clusters):
    assert spearman(np.array(x), np.arange(len(x)), np.array(clusters)) is None


def test_a_perfect_correlation_has_an_interval():
    assert spearman(np.arange(4), np.arange(4), np.arange(4)).interval() == pytest.approx((1, 1))


def test_pooling_weighs_by_size():
    parts = [Correlation(0.1, 0.04, 10), Correlation(0.5, 0.16, 5)]
    assert pooled(parts, [300, 100]) == pytest.approx((0.2, 0.05, 15))
