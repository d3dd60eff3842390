"""Every stock's daily abnormal return, as one matrix."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import numpy as np
from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import run_model

# A close this many times the one before is nearly always a fault in the data, and one can decide a mean.
_LARGEST_RISE = 5
_FEWEST_FOR_A_MARKET = 3
# So few that the work on them stays in the processor's cache.
_SESSIONS_AT_ONCE = 64
_THREADS = min(4, os.cpu_count() or 1)


@dataclass(frozen=True)
class AbnormalReturns:
    """AR(i, t) = P(i, t) / P(i, t - 1) - 1 - M(t), for adjusted closes P of stock i on session t.

    M is the return of the exchange's calmest index, or else the median of its other stocks. With fewer than
    two others it is 0.
    """

    values: np.ndarray
    """By session and stock. NaN where a close is missing, or jumped as in a split."""
    first_session: int

    @classmethod
    def read(cls, con: DuckDBPyConnection, first_day: date, last_day: date) -> AbnormalReturns:
        stocks = run_model(con, "study/stocks").fetchall()
        prices, jumps = (
            run_model(con, f"study/{model}", first_day=first_day, last_day=last_day).fetchnumpy()
            for model in ("closes", "jumps")
        )
        sessions = prices["session"]
        first, last = (int(sessions.min()), int(sessions.max())) if len(sessions) else (0, 0)
        # The empty rows at both ends stand for all the sessions beyond them.
        closes = np.full((last - first + 3, len(stocks)), np.nan, np.float32)
        closes.ravel()[(sessions - (first - 1)) * len(stocks) + prices["stock"]] = prices["adj_close"]
        returns = closes[1:] / closes[:-1]
        returns[returns > _LARGEST_RISE] = np.nan
        returns[jumps["session"] - first, jumps["stock"]] = np.nan
        returns -= 1
        for _, listed in groupby(stocks, key=lambda row: row[1]):
            *_, is_index, places = zip(*listed, strict=True)
            end = places[-1] + 1
            split = end - sum(is_index)
            if split > places[0]:
                _subtract_market(returns[:, places[0] : split], returns[:, split:end])
        return cls(returns, first)

    def around(self, stocks: np.ndarray, sessions: np.ndarray, days: np.ndarray) -> np.ndarray:
        """One row for each stock and session, and one column for each of `days` from that session."""
        rows = (sessions[:, None] + days - self.first_session).clip(0, len(self.values) - 1)
        return self.values[rows, stocks[:, None]].astype(float)


def _subtract_market(stocks: np.ndarray, indexes: np.ndarray) -> None:
    indexes = indexes[:, np.isfinite(indexes).any(axis=0)]
    # The calmest index is the broadest, and is not one of volatility or of yields.
    index = (
        indexes[:, [np.nanstd(indexes, axis=0).argmin()]]
        if indexes.size
        else np.full((len(stocks), 1), np.nan)
    )

    def subtract(start: int) -> None:
        rows = slice(start, start + _SESSIONS_AT_ONCE)
        market = _median_of_others(stocks[rows])
        has_index = np.isfinite(index[rows, 0])
        market[has_index] = index[rows][has_index]
        stocks[rows] -= market

    with ThreadPoolExecutor(_THREADS) as threads:
        list(threads.map(subtract, range(0, len(stocks), _SESSIONS_AT_ONCE)))


def _median_of_others(returns: np.ndarray) -> np.ndarray:
    """For each cell, the median of the rest of its row.

    That is the mean of the row's middle two or three values, without the one that is nearest to the cell.
    """
    ordered, counts = np.sort(returns, axis=1), np.isfinite(returns).sum(axis=1, keepdims=True)
    low, middle, high = (
        np.take_along_axis(ordered, rank.clip(0, returns.shape[1] - 1), axis=1)
        for rank in (counts // 2 - 1, counts // 2, (counts + 1) // 2)
    )
    is_odd = counts % 2 == 1
    median = low + high + middle * is_odd - returns.clip(low, high)
    median[is_odd[:, 0]] /= 2
    median[counts[:, 0] < _FEWEST_FOR_A_MARKET] = 0
    return median
