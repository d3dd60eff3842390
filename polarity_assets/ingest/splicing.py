"""Joins a stock's new prices to its stored ones, with no false jump where the two meet.

Every export adjusts its closes to the day on which it was made, so two exports differ by a constant
factor. Only ratios of adjusted closes are ever used, which leaves the scale free: the stored one is
kept, so that a dividend does not change a stock's whole history.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from polarity_assets.ingest.seams import LARGE_JUMP, log_steps, with_splits_applied

FLOAT_NOISE = 1e-6
SAME_RATIO = 2e-3  # Allows for prices that were rounded to cents.
SMALLEST_DIVIDEND = 1e-4
LARGEST_DIVIDEND = 0.2
LARGEST_NOISE = 0.05  # A smaller jump cannot be told from a day's own move.
SEAM_DAYS = 5


class Series(NamedTuple):
    """One value a day, in order of date. The prices are NaN on days that the series lacks."""

    close: np.ndarray
    adj_close: np.ndarray
    is_adjusted: np.ndarray

    @property
    def days(self) -> np.ndarray:
        return np.flatnonzero(~np.isnan(self.close))

    def backwards(self) -> Series:
        return Series(*(values[::-1] for values in self))


def spliced_changes(aligned: pa.Table) -> pa.Table:
    """From the rows of loading/aligned_prices, the days that are new or different once spliced."""
    stored, offered = (
        {name: aligned[f"{side}_{name}"].to_numpy() for name in (*Series._fields, "split", "is_seam")}
        for side in ("stored", "offered")
    )
    stock = aligned["ticker"].combine_chunks().dictionary_encode().indices.to_numpy()
    pieces = [
        _merged(*({name: values[start:stop] for name, values in side.items()} for side in (stored, offered)))
        for start, stop in pairwise(np.flatnonzero(np.diff(stock, prepend=-1, append=-1)))
    ]
    merged = {name: np.concatenate([piece[name] for piece in pieces]) for name in stored}
    differs = np.any([np.nan_to_num(merged[name]) != np.nan_to_num(stored[name]) for name in stored], axis=0)
    keys = {"ticker": aligned["ticker"], "date": aligned["date"], "was_new": np.isnan(stored["close"])}
    split = pa.array(merged["split"], mask=np.isnan(merged["split"]))
    return pa.table(keys | merged | {"split": split}).filter(differs)


def _merged(stored: dict[str, np.ndarray], offered: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """One stock's columns after the splice, with its splits and seams."""
    series = splice(*(Series(*(side[name] for name in Series._fields)) for side in (stored, offered)))
    is_offered = ~np.isnan(offered["close"])
    is_between_exports = np.r_[False, is_offered[1:] != is_offered[:-1]]
    split = np.where(np.isnan(offered["split"]), stored["split"], offered["split"])
    adj_close = with_splits_applied(series.close, series.adj_close, split, is_between_exports)
    adj_close = _unless_noise(adj_close, stored["adj_close"])

    steps = log_steps(adj_close)
    is_as_stored = np.abs(steps - log_steps(stored["adj_close"])) < FLOAT_NOISE
    # Adjusted closes for a day and the day before settle the move between them.
    is_settled = offered["is_adjusted"] & ~is_between_exports & ~offered["is_seam"]
    is_seam = np.where(is_as_stored, stored["is_seam"], is_between_exports | offered["is_seam"]) & ~is_settled
    is_seam &= np.abs(steps) > LARGE_JUMP
    return series._asdict() | {"adj_close": adj_close, "split": split, "is_seam": is_seam}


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
    shared = _uncorrected_days(stored, offered)
    before = _ratio_from_overlap(stored, offered, shared)
    after = _ratio_from_overlap(*backwards, len(stored.close) - 1 - shared[::-1])
    before_by_closes = _ratio_from_closes(stored, offered, stored_is_earlier=True)
    after_by_closes = _ratio_from_closes(*backwards, stored_is_earlier=False)
    scale = before or after or before_by_closes or after_by_closes or 1.0
    if not len(_shared_days(stored, offered)):
        after = after_by_closes
    adj_close = stored.adj_close.copy()
    adj_close[last:] *= scale / (after or scale)
    adj_close[first:last] *= scale / _ratios_in_gaps(stored, offered, scale)[first:last]
    return np.where(np.isnan(offered.close), adj_close, offered.adj_close * scale)


def _ratio_from_overlap(stored: Series, offered: Series, shared: np.ndarray) -> float | None:
    """Stored over offered where the offered series starts, if days in common show it and it is needed."""
    start, shared = offered.days[0], shared[:SEAM_DAYS]
    if start == 0 or not len(shared):
        return None
    ratios = stored.adj_close[shared] / offered.adj_close[shared]
    # The first day alone counts where the stored series changes its own scale within the overlap.
    if _distance(ratios[0], 1) > LARGEST_DIVIDEND and _mends_a_jump(ratios[0], stored, offered):
        return _usual_ratio(ratios[_distance(ratios, ratios[0]) < SAME_RATIO]) or ratios[0]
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


def _uncorrected_days(stored: Series, offered: Series) -> np.ndarray:
    """The days in common that can show the offered scale: all but those whose close is being corrected.

    Days in a row whose closes differ by one ratio may be either. They are corrections if the stored closes
    are stale, if they undo a jump in the stored series, or if they are too few to be a new export.
    """
    shared = _shared_days(stored, offered)
    ratios = np.log(stored.close[shared] / offered.close[shared])
    differs = np.abs(ratios) > FLOAT_NOISE
    if not differs.any():
        return shared
    starts_run = np.r_[True, np.abs(np.diff(ratios)) >= SAME_RATIO]
    run = starts_run.cumsum() - 1
    first = np.flatnonzero(starts_run)[run]
    last = first + np.bincount(run)[run] - 1

    is_repeat = np.r_[False, _distance(stored.close[1:], stored.close[:-1]) < FLOAT_NOISE, False]
    is_stale = is_repeat[shared] | is_repeat[shared + 1]
    is_stale = np.bincount(run, ~is_stale)[run] == 0

    steps = np.r_[log_steps(stored.adj_close), 0]
    jump = np.where(shared[first] > stored.days[0], steps[shared[first]], -steps[shared[last] + 1])
    undoes_jump = (np.abs(ratios) > LARGEST_NOISE) & (np.abs(jump - ratios) < np.abs(jump))

    is_inside = (first > 0) & (last < len(shared) - 1)
    adds_nothing = (len(shared) == len(offered.days)) & (np.abs(ratios) <= LARGEST_DIVIDEND)
    is_few = (last - first + 1 < SEAM_DAYS) & (is_inside | adds_nothing)
    return shared[~(differs & (is_stale | undoes_jump | is_few))]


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
    shared = _uncorrected_days(stored, offered)
    # Closes that differ by one ratio day after day are not corrections: they count a split differently.
    ratios = stored.close[shared] / offered.close[shared]
    agrees = _distance(ratios[1:], ratios[:-1]) < SAME_RATIO
    in_run = (np.r_[False, agrees] | np.r_[agrees, False])[: len(shared)] & stored.is_adjusted[shared]
    factors[shared[in_run]] *= ratios[in_run]
    known = _shared_days(stored, offered)
    known = known if len(known) else stored.days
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
