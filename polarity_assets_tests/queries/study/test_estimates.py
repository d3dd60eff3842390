import numpy as np
import pytest
from scipy import stats

from polarity_assets.queries.study.estimates import DAYS, estimate
from polarity_assets.queries.study.returns import _subtract_market


def test_events_far_apart_get_about_the_interval_of_a_t_test():
    returns = np.random.default_rng(0).normal(0.01, 0.02, (30, len(DAYS)))
    study = estimate(returns, np.arange(30) * 50)
    expected = stats.ttest_1samp(returns.cumsum(axis=1), 0).confidence_interval()
    assert study.abnormal_return == pytest.approx(returns.mean(axis=0))
    assert study.low == pytest.approx(expected.low)
    assert study.high == pytest.approx(expected.high)


def test_the_same_move_in_ten_stocks_is_no_surer_than_in_one():
    returns, dates = np.random.default_rng(0).normal(0, 0.02, (20, len(DAYS))), np.arange(20) * 3
    once, tenfold = estimate(returns, dates), estimate(returns.repeat(10, axis=0), dates.repeat(10))
    assert tenfold.events == [200] * len(DAYS)
    assert tenfold.high == pytest.approx(once.high)


def test_the_interval_holds_zero_19_times_in_20_when_windows_overlap_and_stocks_move_together():
    random, held = np.random.default_rng(1), []
    for _ in range(300):
        returns = random.normal(0, 0.01, (600, 1)) + random.normal(0, 0.01, (600, 20))
        dates, stocks = np.sort(random.integers(5, 590, 400)), random.integers(0, 20, 400)
        study = estimate(returns[dates[:, None] + DAYS, stocks[:, None]], dates)
        held.append(study.low[-1] < 0 < study.high[-1])
    assert 0.9 < np.mean(held) < 0.99


def test_a_day_without_returns_has_no_figures_and_one_date_has_no_interval():
    returns = np.full((2, len(DAYS)), 0.01)
    returns[:, -1] = returns[0, 0] = np.nan
    study = estimate(returns, np.array([7, 7]))
    assert (study.events[0], study.events[1], study.events[-1]) == (1, 2, 0)
    assert study.cumulative[-2:] == [pytest.approx(0.15), None]
    assert set(study.low) == {None}


@pytest.mark.parametrize("count", [3, 4, 5, 8])
def test_the_market_is_the_median_of_the_other_stocks(count):
    returns = np.random.default_rng(count).integers(-3, 4, (40, count)).astype(float)
    expected = [[row[at] - np.median(np.delete(row, at)) for at in range(count)] for row in returns]
    stocks = np.column_stack([np.full(40, np.nan), returns])
    _subtract_market(stocks, np.empty((40, 0)))
    assert stocks[:, 1:] == pytest.approx(np.array(expected))


def test_the_calmest_index_is_the_market_and_a_pair_of_stocks_is_none():
    stocks = np.array([[0.05, 0.01], [0.02, 0.04], [0.03, 0.03]])
    _subtract_market(stocks, np.array([[0.3, 0.01], [-0.2, 0.02], [0.1, np.nan]]))
    assert stocks == pytest.approx(np.array([[0.04, 0], [0, 0.02], [0.03, 0.03]]))
