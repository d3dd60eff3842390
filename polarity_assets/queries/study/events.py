"""Chooses the events of a study, and estimates each sample of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
from duckdb import DuckDBPyConnection

from polarity_assets.queries.study.estimates import DAYS, Study, estimate
from polarity_assets.queries.study.returns import AbnormalReturns
from polarity_assets.warehouse.sql import run_model

# More than the calendar days that a window's sessions span, with the longest holidays.
_REACH = timedelta(days=40)


@dataclass(frozen=True)
class Selection:
    """Which events count. None leaves that side open."""

    since: date | None = None
    until: date | None = None
    stocks: Sequence[str] | None = None


@dataclass(frozen=True)
class Studies:
    by_sample: dict[int, Study]
    """Without the samples in which no event has a return."""
    dated_share: float
    """The share of the events whose news has a date and no time."""


def study_events(con: DuckDBPyConnection, selection: Selection, cutoff: date | None = None) -> Studies:
    """Studies each `sample` in the temporary table `events`, with no price later than `cutoff`."""
    stocks = None if selection.stocks is None else json.dumps(list(selection.stocks))
    events = run_model(
        con, "study/chosen_events", since=selection.since, until=selection.until, stocks=stocks
    ).fetchnumpy()
    days = events["day"].astype("datetime64[D]")
    if not len(days):
        return Studies({}, 0)
    last_day = min(days.max().item() + _REACH, cutoff or date.max)
    returns = AbnormalReturns.read(con, days.min().item() - _REACH, last_day)
    calendar = con.sql("SELECT DISTINCT date FROM sessions ORDER BY date").fetchnumpy()["date"]
    dates = np.searchsorted(calendar.astype(days.dtype), days)
    samples, starts = np.unique(events["sample"], return_index=True)
    studies = {}
    for sample, (start, end) in zip(samples.tolist(), pairwise([*starts, None]), strict=True):
        rows = slice(start, end)
        windows = returns.around(events["stock"][rows], events["session"][rows], DAYS)
        if np.isfinite(windows).any():
            studies[sample] = estimate(windows, dates[rows])
    return Studies(studies, float(events["is_dated"].mean()))
