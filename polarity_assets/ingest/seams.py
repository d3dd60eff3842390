"""Looks at the days on which a stock's prices pass from one export to another.

No export shows the move across such a seam. A split that was stated for the day is applied, and any other
large jump is marked, since the two exports may count shares differently.
"""

import numpy as np

LARGE_JUMP = 0.15
"""As a change of the logarithm. The smallest split that is looked for, 5:4, is 0.22."""


def with_splits_applied(
    close: np.ndarray, adj_close: np.ndarray, split: np.ndarray, is_between_exports: np.ndarray
) -> np.ndarray:
    """One stock's adjusted closes. A split counts if the closes show it and the adjustment does not yet."""
    adj_close = adj_close.copy()
    for day in np.flatnonzero(is_between_exports & ~np.isnan(split)):
        fall, size = np.log(close[day - 1] / close[day]), np.log(split[day])
        adjustment = fall - np.log(adj_close[day - 1] / adj_close[day])
        if abs(fall - size) < abs(fall) and abs(adjustment) < abs(adjustment - size):
            adj_close[day:] *= split[day]
    return adj_close


def log_steps(prices: np.ndarray) -> np.ndarray:
    """ln(price / the day before's), and 0 on the first day."""
    return np.r_[0, np.diff(np.log(prices))]
