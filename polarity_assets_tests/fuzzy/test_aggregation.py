import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.fuzzy import POLARITY, SUPPORT, mean, ordered_weighted_mean, weighted_mean

NINE = POLARITY.level(9)
two_tuples = st.floats(0, 8).map(NINE.delta)
weighted = st.lists(st.tuples(two_tuples, st.floats(0.01, 100)), min_size=1)


def test_means_worked_on_paper():
    tuples = [NINE.delta(2), NINE.delta(7), NINE.delta(3.75)]
    assert mean(tuples) == NINE.from_label("neutral", 0.25)
    assert weighted_mean(tuples, [1, 3, 0]) == NINE.from_label("medium positive", -0.25)
    assert ordered_weighted_mean(tuples, [0.5, 0.5, 0]) == NINE.delta(5.375)


def test_supports_can_be_weights():
    supports = [SUPPORT.level(5).from_label(label) for label in ("weak", "strong")]
    assert weighted_mean([NINE.delta(0), NINE.delta(8)], supports).beta == pytest.approx(6)


@given(weighted)
def test_a_mean_is_bounded_ignores_order_and_commutes_with_negation(pairs):
    tuples, weights = zip(*pairs, strict=True)
    result = weighted_mean(tuples, weights)
    assert min(tuples) <= result <= max(tuples)
    assert weighted_mean(tuples[::-1], weights[::-1]) == result
    assert weighted_mean([-each for each in tuples], weights).beta == pytest.approx((-result).beta, abs=1e-12)


@given(two_tuples, st.integers(1, 9))
def test_the_mean_of_equals_is_the_same(one, count):
    assert mean([one] * count) == one


@given(st.lists(two_tuples, min_size=1))
def test_owa_spans_maximum_mean_and_minimum(tuples):
    zeros = [0] * (len(tuples) - 1)
    assert ordered_weighted_mean(tuples, [1, *zeros]) == max(tuples)
    assert ordered_weighted_mean(tuples, [*zeros, 1]) == min(tuples)
    assert ordered_weighted_mean(tuples, [1] * len(tuples)) == mean(tuples)


@pytest.mark.parametrize("weights", [[1], [0, 0], [2, -1], [1, float("nan")], [1, float("inf")]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match=r"[Ww]eights"):
        weighted_mean([NINE.delta(1), NINE.delta(2)], weights)


@pytest.mark.parametrize("tuples", [[], [NINE.delta(1), POLARITY.level(5).delta(1)]])
def test_nothing_and_mixed_levels_are_refused(tuples):
    with pytest.raises(ValueError, match="2-tuple"):
        mean(tuples)
