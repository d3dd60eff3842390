import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.ingest.splicing import Series, splice

TRUE = 100 * np.cumprod(1 + np.random.default_rng(0).normal(0, 0.01, 30))


def export(days, adj_close=TRUE, close=None, is_adjusted=True, length=30):
    has_day = np.isin(np.arange(length), list(days))
    close = adj_close if close is None else close
    prices = (np.where(has_day, values[:length], np.nan) for values in (close, adj_close))
    return Series(*prices, has_day & is_adjusted)


def assert_moves(series, expected=TRUE):
    np.testing.assert_allclose(np.diff(np.log(series.adj_close)), np.diff(np.log(expected)), atol=1e-9)


def changed(values, day, factor):
    values = values.copy()
    values[day] *= factor
    return values


@given(
    overlap=st.integers(2, 10),
    ratio=st.sampled_from([0.1, 0.5, 0.97, 0.999, 1, 10]),
    is_adjusted=st.booleans(),
    newer_first=st.booleans(),
)
def test_two_exports_that_overlap_keep_the_true_moves(overlap, ratio, is_adjusted, newer_first):
    old = export(range(10 + overlap), is_adjusted=is_adjusted)
    new = export(range(10, 30), TRUE * ratio, is_adjusted=is_adjusted)
    merged = splice(new, old) if newer_first else splice(old, new)
    assert_moves(merged)
    again = splice(merged, old if newer_first else new)
    assert np.array_equal(again.adj_close, merged.adj_close)


@pytest.mark.parametrize(("close_ratio", "adj_ratio"), [(1, 0.97), (0.5, 0.5)], ids=["dividend", "split"])
def test_one_day_in_common_is_enough(close_ratio, adj_ratio):
    assert_moves(splice(export(range(11)), export(range(10, 30), TRUE * adj_ratio, TRUE * close_ratio)))


def test_stored_history_is_left_as_it_is():
    merged = splice(export(range(20)), export(range(10, 30), TRUE * 0.97, TRUE))
    assert np.array_equal(merged.adj_close[:20], TRUE[:20])


@pytest.mark.parametrize("error", [1.02, 10])
@pytest.mark.parametrize("days", [[15], range(15, 30), range(10, 16), range(10, 20), range(30)])
def test_a_corrected_price_changes_that_day_alone(days, error):
    merged = splice(export(range(30), changed(TRUE, 15, error)), export(days))
    np.testing.assert_allclose(merged.adj_close, TRUE)


def test_the_last_stored_day_is_corrected_and_not_taken_for_a_dividend():
    merged = splice(export(range(11), changed(TRUE, 10, 1.01)), export(range(10, 30)))
    np.testing.assert_allclose(merged.adj_close, TRUE)


def test_a_correction_and_a_dividend_at_once():
    stored = export(range(15), changed(TRUE, 14, 1.03))
    assert_moves(splice(stored, export(range(10, 30), TRUE * 0.97, TRUE)))


@pytest.mark.parametrize("scale", [0.1, 1.03, 2])
def test_a_single_correction_joins_the_stored_scale(scale):
    typo = changed(TRUE, 15, 1.1)
    assert_moves(splice(export(range(30), typo * scale, typo), export([15])))


def test_a_week_stored_in_pence_can_be_repaired():
    merged = splice(export(range(30), changed(TRUE, slice(10, 15), 100)), export(range(10, 15)))
    np.testing.assert_allclose(merged.adj_close, TRUE)


def test_float_noise_is_no_change():
    merged = splice(export(range(30)), export(range(30), TRUE.astype(np.float32).astype(float)))
    assert np.array_equal(merged.adj_close, TRUE)
    assert np.array_equal(merged.close, TRUE)


def test_a_day_that_the_new_export_lacks_moves_to_its_scale():
    assert_moves(splice(export(range(30)), export(set(range(30)) - {12}, TRUE / 2)))


def test_exports_with_no_day_in_common_are_joined_by_their_closes():
    older, newer = export(range(15)), export(range(15, 30), TRUE * 0.9, TRUE)
    assert_moves(splice(older, newer))
    assert_moves(splice(newer, older))


def test_one_export_cut_at_a_dividend_is_joined_as_it_was():
    close = changed(TRUE, slice(15), 1.03)
    assert_moves(splice(export(range(15), TRUE, close), export(range(15, 30), TRUE, close)))


def test_adjusted_closes_replace_raw_ones_in_the_middle():
    raw = changed(TRUE, slice(15), 2)
    assert_moves(splice(export(range(30), raw, is_adjusted=False), export(range(5, 25), TRUE, raw)))


@pytest.mark.parametrize("stored_close", [TRUE, changed(TRUE, slice(10), 2)])
def test_raw_closes_do_not_wreck_adjusted_ones(stored_close):
    raw = export(range(30), changed(TRUE, slice(10), 2), is_adjusted=False)
    assert_moves(splice(export(range(20), TRUE * 0.9, stored_close), raw))


def test_a_raw_correction_keeps_the_days_adjustment():
    typo = changed(TRUE, 15, 3)
    merged = splice(export(range(30), typo * 0.9, typo), export(range(30), is_adjusted=False))
    np.testing.assert_allclose(merged.adj_close, TRUE * 0.9)


@pytest.mark.parametrize("offered_is_adjusted", [True, False])
@pytest.mark.parametrize("stored_is_adjusted", [True, False])
@pytest.mark.parametrize("days", [range(15, 17), range(13, 19), range(28, 30), range(2), range(30)], ids=str)
@pytest.mark.parametrize("error", [1.02, 1.12, 10, "stale"])
def test_two_wrong_closes_in_a_row_are_corrected(error, days, stored_is_adjusted, offered_is_adjusted):
    wrong = list(days) if len(days) == 2 else [15, 16]
    stored = changed(TRUE, wrong, TRUE[wrong[0] - 1] / TRUE[wrong] if error == "stale" else error)
    stored = export(range(30), stored, is_adjusted=stored_is_adjusted)
    assert_moves(splice(stored, export(days, is_adjusted=offered_is_adjusted)))


def test_stale_closes_at_the_end_are_corrected_by_an_export_that_goes_on():
    stale = changed(TRUE, slice(11, 15), TRUE[10] / TRUE[11:15])
    true = changed(TRUE, slice(11, 15), TRUE[10] * 0.97 / TRUE[11:15])
    assert_moves(splice(export(range(15), stale), export(range(10, 30), true)), true)
