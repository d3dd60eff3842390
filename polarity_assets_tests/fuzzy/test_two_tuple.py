import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.fuzzy import POLARITY, SUPPORT, TermSet

NINE = POLARITY.level(9)
term_sets = st.sampled_from([NINE, POLARITY.level(5), SUPPORT.level(3), SUPPORT.level(5)])
shares = st.floats(0, 1) | st.integers(0, 16).map(lambda sixteenths: sixteenths / 16)


@pytest.mark.parametrize(
    ("value", "label", "translation"),
    [
        (-1, "very strong negative", 0),
        (0, "neutral", 0),
        (0.3, "slight positive", 0.2),
        (0.125, "slight positive", -0.5),
        (0.375, "medium positive", -0.5),
        (-0.7, "strong negative", 0.2),
        (1, "very strong positive", 0),
    ],
)
def test_values_worked_on_paper(value, label, translation):
    result = NINE.from_value(value)
    assert (result.label, result.translation) == (label, pytest.approx(translation))
    assert result.value == pytest.approx(value)


@given(term_sets, shares)
def test_delta_and_its_inverse_lose_nothing(terms, share):
    result = terms.delta(share * terms.top)
    assert result.beta == share * terms.top
    assert -0.5 <= result.translation < 0.5
    assert terms.from_label(result.label, result.translation) == result


def test_the_float_just_under_a_half_stays_with_the_lower_label():
    assert NINE.delta(0.49999999999999994).index == 0


@given(shares)
def test_negation_mirrors_the_value_and_undoes_itself(share):
    original = NINE.delta(share * 8)
    negated = -original
    assert negated.value == pytest.approx(-original.value, abs=1e-12)
    assert (-negated).beta == pytest.approx(original.beta, abs=1e-12)


@given(shares, shares)
def test_comparison_follows_position_and_negation_reverses_it(first, second):
    a, b = NINE.delta(first * 8), NINE.delta(second * 8)
    assert (a < b, a == b, a >= b) == (first < second, first == second, first >= second)
    assert -max(a, b) <= -min(a, b)


@given(term_sets, shares)
def test_memberships_sum_to_one_and_peak_at_the_label(terms, share):
    value = terms.low + share * (terms.high - terms.low)
    degrees, result = terms.memberships(value), terms.from_value(value)
    assert sum(degrees.values()) == pytest.approx(1)
    assert degrees[result.label] == pytest.approx(1 - abs(result.translation))
    assert sum(degree > 0 for degree in degrees.values()) <= 2


@given(term_sets, st.lists(shares))
def test_the_array_form_equals_the_scalar_form(terms, some_shares):
    values = [terms.low + share * (terms.high - terms.low) for share in some_shares]
    expected = [(each.label, each.translation) for each in map(terms.from_value, values)]
    assert list(zip(*terms.label_values(values), strict=True)) == expected


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: NINE.delta(8.1), "outside"),
        (lambda: NINE.from_value(float("nan")), "outside"),
        (lambda: NINE.label_values([0, 1.5]), "outside"),
        (lambda: NINE.label_values([0, float("nan")]), "outside"),
        (lambda: NINE.from_label("very strong positive", 0.1), "outside"),
        (lambda: NINE.from_label("neutral", 0.5), "translation"),
        (lambda: NINE.from_label("bullish"), "not one of"),
        (lambda: NINE.delta(1) < POLARITY.level(5).delta(1), "different term sets"),
        (lambda: TermSet(("a", "b", "c", "d"), 0, 1), "odd"),
        (lambda: TermSet(("a", "b", "c"), 1, 1), "empty"),
    ],
)
def test_mistakes_are_refused(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_scalar_use_does_not_load_numpy():
    code = "import sys, polarity_assets.fuzzy as f; f.POLARITY.level(9).from_value(0); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
