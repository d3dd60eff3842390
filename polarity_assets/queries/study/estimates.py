"""The mean path of abnormal returns around some events, and its interval."""

from math import isnan
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

DAYS = np.arange(-5, 11)


class Study(NamedTuple):
    """Columns with one row for each of DAYS. A figure that the events are too few for is None."""

    day: list[int]
    events: list[int]
    """Those with a return on that day."""
    abnormal_return: list[float | None]
    cumulative: list[float | None]
    low: list[float | None]
    """With `high`, the 95% interval of `cumulative`."""
    high: list[float | None]


def estimate(returns: np.ndarray, dates: np.ndarray) -> Study:
    """`returns` has a row for each event, and `dates` numbers the events' trading days, in rising order.

    The mean of day k is m(k) = Σ AR(e, k) / n(k), and the cumulative return is the sum of m up to day k.
    Its variance is clustered two ways: by the event's date, for events on the same day, and by the return's
    date, for windows that overlap. With u = (AR - m) / n and V(c) = Σ over the clusters c of (Σ u)², it is
    V(event date) + V(return date) - V(both), and never less than the first of these. The interval is
    Student's, with one degree of freedom less than there are event dates.
    """
    is_known = np.isfinite(returns)
    counts = is_known.sum(axis=0)
    means = np.where(is_known, returns, 0).sum(axis=0) / counts.clip(1)
    errors = np.where(is_known, returns - means, 0) / counts.clip(1)
    distinct, starts = np.unique(dates, return_index=True)
    by_event_date = np.add.reduceat(errors, starts)
    by_return_date = np.zeros((distinct[-1] - distinct[0] + len(DAYS), len(DAYS)))
    columns = np.arange(len(DAYS))
    by_return_date[(distinct - distinct[0])[:, None] + columns, columns] = by_event_date

    same_day, same_return = (
        (each.cumsum(axis=1) ** 2).sum(axis=0) for each in (by_event_date, by_return_date)
    )
    overlap = same_return - (by_event_date**2).sum(axis=0).cumsum()
    clusters = np.logical_or.reduceat(is_known, starts).sum(axis=0)
    freedom = np.where(clusters > 1, clusters - 1, np.nan)
    margin = stdtrit(freedom, 0.975) * np.sqrt((same_day + overlap.clip(0)) * clusters / freedom)

    means, cumulative = (np.where(counts > 0, each, np.nan) for each in (means, means.cumsum()))
    figures = (means, cumulative, cumulative - margin, cumulative + margin)
    listed = ([None if isnan(value) else value for value in each.tolist()] for each in figures)
    return Study(DAYS.tolist(), counts.tolist(), *listed)
