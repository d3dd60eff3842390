import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.fuzzy import POLARITY, SUPPORT, Hierarchy


def test_a_move_worked_on_paper():
    fine = POLARITY.level(9).from_label("slight positive", 0.25)
    assert POLARITY.move(fine, 5) == POLARITY.level(5).from_label("medium positive", -0.375)


@given(
    st.sampled_from([(POLARITY, 5, 9), (POLARITY, 9, 5), (SUPPORT, 3, 5), (SUPPORT, 5, 3)]),
    st.floats(0, 1, allow_subnormal=False),
)
def test_a_move_keeps_the_value_and_can_be_undone_exactly(route, share):
    hierarchy, here, there = route
    original = hierarchy.level(here).delta(share * (here - 1))
    moved = hierarchy.move(original, there)
    assert (len(moved.terms.labels), moved.value) == (there, original.value)
    assert hierarchy.move(moved, here) == original


def test_mistakes_are_refused():
    with pytest.raises(ValueError, match="No level has 7"):
        POLARITY.level(7)
    with pytest.raises(ValueError, match="not in this hierarchy"):
        POLARITY.move(SUPPORT.level(5).delta(1), 9)
    with pytest.raises(ValueError, match="2n - 1"):
        Hierarchy(0, 1, tuple("abc"), tuple("abcdefg"))
