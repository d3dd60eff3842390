"""Joins a stock's new prices to its stored ones, with no false jump where the two meet.

Every export adjusts its closes to the day on which it was made, so two exports differ by a constant
factor. Only ratios of adjusted closes are ever used, which leaves the scale free: the stored one is
kept, so that a dividend does not change a stock's whole history.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

FLOAT_NOISE = 1e-6
SAME_RATIO = 2e-3  # Allows for prices that were rounded to cents.
SMALLEST_DIVIDEND = 1e-4
LARGEST_DIVIDEND = 0.2
SEAM_DAYS = 5


class Series(NamedTuple):
    """One value a day, in order of date. The prices are NaN on days that the series lacks."""

    close: np.ndarray
    adj_close: np.ndarray
    is_adjusted: np.ndarray

    @property
    def days(self) -> np.ndarray:
        return np.flatnonzero(~np.isnan(self.close))

    def backwards(self) -> "Series":
        return Series(*(values[::-1] for values in self))


def spliced_changes(aligned: pa.Table) -> pa.Table:
    """From the rows of loading/aligned_prices, the days that are new or different once spliced."""
    stored, offered = (
        Series(*(aligned[f"{side}_{name}"].to_numpy() for name in Series._fields))
        for side in ("stored", "offered")
    )
    stock = aligned["ticker"].combine_chunks().dictionary_encode().indices.to_numpy()
    bounds = np.flatnonzero(np.diff(stock, prepend=-1, append=-1))
    pieces = [
        splice(*(Series(*(values[start:stop] for values in side)) for side in (stored, offered)))
        for start, stop in pairwise(bounds)
    ]
    merged = Series(*map(np.concatenate, zip(*pieces, strict=True)))
    differs = np.any([new != old for new, old in zip(merged, stored, strict=True)], axis=0)
    keys = {"ticker": aligned["ticker"], "date": aligned["date"], "was_new": np.isnan(stored.close)}
    return pa.table(keys | merged._asdict()).filter(differs)


def splice(stored: Series, offered: Series) -> Series:
    """The two as one series. On a day that both have, the offered price is a correction."""
    is_offered = ~np.isnan(offered.close)
    if stored.is_adjusted.any() and not offered.is_adjusted.any():
        adj_close, is_adjusted = _with_stored_adjustments(stored, offered), stored.is_adjusted
    else:
        adj_close = _on_one_scale(stored, offered)
        is_adjusted = np.where(is_offered, offered.is_adjusted, stored.is_adjusted)
    close = np.where(is_offered, offered.close, stored.close)
    return Series(_unless_noise(close, stored.close), _unless_noise(adj_close, stored.adj_close), is_adjusted)


def _on_one_scale(stored: Series, offered: Series) -> np.ndarray:
    first, last = offered.days[[0, -1]]
    backwards = stored.backwards(), offered.backwards()
    before, after = _ratio_from_overlap(stored, offered), _ratio_from_overlap(*backwards)
    before_by_closes = _ratio_from_closes(stored, offered, stored_is_earlier=True)
    after_by_closes = _ratio_from_closes(*backwards, stored_is_earlier=False)
    scale = before or after or before_by_closes or after_by_closes or 1.0
    if not len(_shared_days(stored, offered)):
        after = after_by_closes
    adj_close = stored.adj_close.copy()
    adj_close[last:] *= scale / (after or scale)
    adj_close[first:last] *= scale / _ratios_in_gaps(stored, offered, scale)[first:last]
    return np.where(np.isnan(offered.close), adj_close, offered.adj_close * scale)


def _ratio_from_overlap(stored: Series, offered: Series) -> float | None:
    """Stored over offered where the offered series starts, if days in common show it and it is needed."""
    start, shared = offered.days[0], _shared_days(stored, offered)[:SEAM_DAYS]
    if start == 0 or not len(shared):
        return None
    ratios = stored.adj_close[shared] / offered.adj_close[shared]
    is_lone_day = len(shared) == 1 and len(offered.days) > 1
    ratio = ratios[0] if is_lone_day else _usual_ratio(ratios)
    if ratio is None:
        return None
    if _distance(ratio, 1) > LARGEST_DIVIDEND:
        # Either a split, or the repair of days that were stored in pence.
        return ratio if _mends_a_jump(ratio, stored, offered) else None
    if is_lone_day and _distance(stored.close[shared[0]], offered.close[shared[0]]) > FLOAT_NOISE:
        return None
    return 1.0 if _distance(ratio, 1) < SMALLEST_DIVIDEND else ratio


def _ratio_from_closes(stored: Series, offered: Series, stored_is_earlier: bool) -> float | None:
    """The ratio with which the move across the seam is that of the raw closes."""
    start = offered.days[0]
    if start == 0:
        return None
    stored_factor = stored.adj_close[start - 1] / stored.close[start - 1]
    ratio = stored_factor / (offered.adj_close[start] / offered.close[start])
    # Within one export, adjusted over raw only ever rises: at a dividend, which the closes would miss.
    could_be_one_export = (ratio < 1) == stored_is_earlier and stored.is_adjusted[start - 1]
    if _distance(ratio, 1) > LARGEST_DIVIDEND:
        could_be_one_export = offered.is_adjusted[start] and not _mends_a_jump(ratio, stored, offered)
    return 1.0 if could_be_one_export or _distance(ratio, 1) < SMALLEST_DIVIDEND else ratio


def _mends_a_jump(ratio: float, stored: Series, offered: Series) -> bool:
    start = offered.days[0]
    outside, inside = stored.adj_close[start - 1], offered.adj_close[start]
    return bool(_distance(inside * ratio, outside) < _distance(inside, outside))


def _shared_days(stored: Series, offered: Series) -> np.ndarray:
    return np.flatnonzero(~np.isnan(stored.close + offered.close))


def _ratios_in_gaps(stored: Series, offered: Series, default: float) -> np.ndarray:
    """Stored over offered around each stored day that the offered series skips."""
    ratios = np.full(len(stored.close), default)
    shared = _shared_days(stored, offered)
    first, last = offered.days[[0, -1]]
    for day in first + np.flatnonzero(np.isnan(offered.close[first:last])):
        at = np.searchsorted(shared, day)
        nearby = shared[max(at - 2, 0) : at + 2]
        ratios[day] = _usual_ratio(stored.adj_close[nearby] / offered.adj_close[nearby]) or default
    return ratios


def _with_stored_adjustments(stored: Series, offered: Series) -> np.ndarray:
    """Adjusted closes for raw ones: each takes the adjustment of the nearest stored day."""
    factors = stored.adj_close / stored.close
    shared = _shared_days(stored, offered)
    # Closes that differ by one ratio day after day are not corrections: they count a split differently.
    ratios = stored.close[shared] / offered.close[shared]
    agrees = _distance(ratios[1:], ratios[:-1]) < SAME_RATIO
    in_run = (np.r_[False, agrees] | np.r_[agrees, False])[: len(shared)] & stored.is_adjusted[shared]
    factors[shared[in_run]] *= ratios[in_run]
    known = shared if len(shared) else stored.days
    nearest = np.rint(np.interp(np.arange(len(factors)), known, np.arange(len(known)))).astype(int)
    return np.where(np.isnan(offered.close), stored.adj_close, offered.close * factors[known[nearest]])


def _usual_ratio(ratios: np.ndarray) -> float | None:
    """The ratio that most of the days share, if there are at least two."""
    if len(ratios) < 2:
        return None
    middle = np.sort(ratios)[len(ratios) // 2]
    return float(middle) if 2 * np.sum(_distance(ratios, middle) < SAME_RATIO) > len(ratios) else None


def _unless_noise(new: np.ndarray, old: np.ndarray) -> np.ndarray:
    return np.where(_distance(new, old) < FLOAT_NOISE, old, new)


def _distance(one: np.ndarray | float, other: np.ndarray | float) -> np.ndarray:
    return np.abs(np.log(one / other))
