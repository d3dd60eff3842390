"""Undoes the mistakes in Yahoo's closes: pounds among pence, and wrongly applied splits and dividends.

A repair needs both an event that Yahoo lists and closes that contradict it, so a real crash is left alone.
Changes are natural logarithms of one close over the one before, and the first day's is 0.
"""

import numpy as np

NEAR_DAYS = 5
"""How many trading days from its listed date a split or a dividend may show in the closes."""
SMALLEST_SPLIT = np.log(1.2)
SMALLEST_DISTANT_SPLIT = np.log(1.9)
LARGE_DIVIDEND = 0.08
SMALLEST_MISMATCH = 0.002
BUSY_DAY = 3.0
"""A real crash trades at least this many times the usual volume."""


def in_one_unit(prices: np.ndarray, known: tuple[int, float] | None = None) -> np.ndarray:
    """Undoes jumps between pence and pounds. The unit is that of one day's known price, or of most days."""
    steps = np.diff(np.log10(prices), prepend=np.log10(prices[0])) / 2
    is_jump = np.abs(np.abs(steps) - 1) < 0.08  # Between 70 and 145 times.
    levels = np.cumsum(np.where(is_jump, np.sign(steps), 0))
    if known is None:
        right = np.sort(levels)[len(levels) // 2]
    else:
        at, price = known
        right = levels[at] - np.round(np.log10(prices[at] / price) / 2)
    return prices * 100.0 ** (right - levels)


def split_once(closes: np.ndarray, splits: np.ndarray, volumes: np.ndarray) -> np.ndarray:
    """Closes adjusted exactly once for each split, where Yahoo left some days out or adjusted them twice.

    `splits` has each split's ratio on its day, and 1 elsewhere. Either mistake shows as a change of about
    the ratio, up or down, on or before that day.
    """
    changes = _changes(closes)
    false_changes = np.zeros(len(closes))
    for day in np.flatnonzero(np.abs(np.log(splits)) >= SMALLEST_SPLIT):
        size = abs(np.log(splits[day]))
        left = np.abs(np.abs(changes - false_changes) - size)
        for at in np.flatnonzero(left[: day + NEAR_DAYS + 1] < min(size / 3, 0.25)).tolist():
            is_quiet = size >= SMALLEST_DISTANT_SPLIT and left[at] < 0.1 and not _is_busy(volumes, at)
            if at == day or is_quiet or (abs(at - day) <= NEAR_DAYS and not _is_busy(volumes, at)):
                false_changes[at] += np.copysign(size, changes[at])
    return closes * np.exp(_sums_after(false_changes))


def dividend_steps(closes: np.ndarray, adjusted: np.ndarray) -> np.ndarray:
    """What Yahoo adds to each day's change for dividends. Nothing where it has no usable adjusted close."""
    usable = np.flatnonzero(np.isfinite(adjusted) & (adjusted > 0))
    steps = np.zeros(len(closes))
    steps[usable[1:]] = np.diff(np.log(adjusted[usable] / closes[usable]))
    return steps


def checked_steps(steps: np.ndarray, closes: np.ndarray, dividends: np.ndarray) -> np.ndarray:
    """Yahoo's steps, where the listed dividends and the closes bear them out, or else better ones.

    A dividend d after a close c is worth a step of -ln(1 - d/c), and the close should fall by about as much.
    """
    changes, checked = _changes(closes), steps.copy()
    # 1.48 times the median size is the standard deviation, for a normal distribution.
    large = max(LARGE_DIVIDEND, 3 * 1.48 * float(np.median(np.abs(changes))))
    for day in (np.flatnonzero(dividends[1:] > 0) + 1).tolist():
        share = dividends[day] / closes[day - 1]
        listed = -np.log1p(-share) if share < 1 else steps[day]
        if abs(listed - steps[day]) > SMALLEST_MISMATCH:
            is_missing = np.abs(steps[_near(day)]).max() < listed / 100
            if is_missing or abs(changes[day] + listed) < abs(changes[day] + steps[day]):
                checked[day] = listed
    for day in np.flatnonzero(np.abs(checked) >= large).tolist():
        step = checked[day]
        if -changes[day] / step < 1 / 3:
            # The close did not fall. Either it fell on a day close by, or the dividend is false.
            checked[day] = 0
            misses = np.abs(changes + checked + step)[_near(day)]
            if misses.min() < abs(step) / 3:
                checked[_near(day).start + misses.argmin()] += step
    return checked


def with_steps(closes: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Adjusted closes, of which the last is the close itself."""
    return closes * np.exp(-_sums_after(steps))


def _changes(closes: np.ndarray) -> np.ndarray:
    return np.diff(np.log(closes), prepend=np.log(closes[0]))


def _sums_after(values: np.ndarray) -> np.ndarray:
    return np.append(np.cumsum(values[:0:-1])[::-1], 0.0)


def _near(day: int) -> slice:
    return slice(max(day - NEAR_DAYS, 0), day + NEAR_DAYS + 1)


def _is_busy(volumes: np.ndarray, day: int) -> bool:
    # Both sides count, since a wrong adjustment also shifts the volume for good.
    sides = (volumes[max(day - 20, 0) : day], volumes[day + 1 : day + 21])
    return bool(volumes[day] > BUSY_DAY * max(np.median(side) for side in sides if len(side)))
