import numpy as np
import pytest

from polarity_assets.sources.price_repairs import checked_steps, in_one_unit, split_once, with_steps

DAYS = 80
CLOSES = 100 * np.exp(np.cumsum(np.random.default_rng(1).normal(0, 0.01, DAYS)))
VOLUMES = np.full(DAYS, 1000.0)


def on(day, value, otherwise=0.0):
    return np.where(np.arange(DAYS) == day, value, otherwise)


def before(day, factor):
    return np.where(np.arange(DAYS) < day, factor, 1.0)


def step(share):
    return -np.log1p(-share)


def test_a_crash_is_not_taken_for_a_change_of_unit():
    prices = np.array([500.0, 510, 25, 24, 26])
    assert in_one_unit(prices).tolist() == prices.tolist()


@pytest.mark.parametrize("ratio", [1.5, 2, 10, 0.1])
@pytest.mark.parametrize("power", [1, -1], ids=["missed", "twice"])
@pytest.mark.parametrize("shown_on", [60, 58])
def test_a_misapplied_split_is_undone(ratio, power, shown_on):
    given = CLOSES * before(shown_on, float(ratio) ** power)
    assert split_once(given, on(60, ratio, 1.0), VOLUMES) == pytest.approx(CLOSES)


def test_a_stretch_that_a_split_passed_over_is_adjusted():
    given = CLOSES * before(30, 3.0) / before(20, 3.0)
    assert split_once(given, on(60, 3.0, 1.0), VOLUMES) == pytest.approx(CLOSES)


@pytest.mark.parametrize(
    ("splits", "volumes"), [(np.ones(DAYS), VOLUMES), (on(60, 0.5, 1.0), on(30, 9000.0, 1000.0))]
)
def test_a_real_halving_stays(splits, volumes):
    crashed = CLOSES * before(30, 2.0)
    assert split_once(crashed, splits, volumes).tolist() == crashed.tolist()


@pytest.mark.parametrize(
    ("true_share", "listed_share", "steps", "right"),
    [
        pytest.param(0.2, 0.2, on(40, step(0.2)), on(40, step(0.2)), id="a real special dividend"),
        pytest.param(0.2, 0, on(40, step(0.2)), on(40, step(0.2)), id="an unlisted spin-off"),
        pytest.param(0.002, 0.2, on(40, step(0.2)), on(40, 0), id="100 times too large"),
        pytest.param(0.05, 0.05, on(40, 0), on(40, step(0.05)), id="not applied"),
        pytest.param(0.1, 0.1, on(40, 2 * step(0.1)), on(40, step(0.1)), id="applied twice"),
        pytest.param(0.2, 0, on(38, step(0.2)), on(40, step(0.2)), id="on the wrong day"),
        pytest.param(0.2, 0.2, on(40, step(0.2)) + on(43, step(0.2)), on(40, step(0.2)), id="repeated"),
    ],
)
def test_a_dividend_counts_as_far_as_the_closes_bear_it_out(true_share, listed_share, steps, right):
    closes = CLOSES * before(40, 1 / (1 - true_share))
    checked = checked_steps(steps, closes, on(40, listed_share * closes[39]))
    assert checked == pytest.approx(right)
    assert with_steps(closes, checked) == pytest.approx(CLOSES, rel=0.003)


def test_an_ordinary_dividend_stays_on_a_day_when_the_stock_rose():
    closes = CLOSES / before(40, 1.03)
    steps = on(40, step(0.04))
    assert checked_steps(steps, closes, on(40, 0.04 * closes[39])).tolist() == steps.tolist()
