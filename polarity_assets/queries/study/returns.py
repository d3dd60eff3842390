"""Every stock's daily abnormal return, as one matrix."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

import numpy as np
from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import run_model

# A close this many times the one before is nearly always a fault in the data, and one can decide a mean.
_LARGEST_RISE = 5
_FEWEST_FOR_A_MARKET = 3


@dataclass(frozen=True)
class AbnormalReturns:
    """AR(i, t) = P(i, t) / P(i, t - 1) - 1 - M(t), for adjusted closes P of stock i on session t.

    M is the return of the exchange's calmest index, or else the median of its other stocks. With fewer than
    two others it is 0.
    """

    values: np.ndarray
    """By session and stock. NaN where a close is missing."""
    first_session: int

    @classmethod
    def read(cls, con: DuckDBPyConnection, first_day: date, last_day: date) -> "AbnormalReturns":
        stocks = run_model(con, "study/stocks").fetchall()
        prices = run_model(con, "study/closes", first_day=first_day, last_day=last_day).fetchnumpy()
        sessions = prices["session"]
        first, last = (sessions.min(), sessions.max()) if len(sessions) else (0, 0)
        # The empty rows at both ends stand for all the sessions beyond them.
        closes = np.full((last - first + 3, len(stocks)), np.nan, np.float32)
        closes[sessions - (first - 1), prices["stock"]] = prices["adj_close"]
        returns = closes[1:] / closes[:-1]
        returns[returns > _LARGEST_RISE] = np.nan
        returns -= 1
        for _, listed in groupby(stocks, key=lambda row: row[1]):
            *_, is_index, places = zip(*listed, strict=True)
            end = places[-1] + 1
            split = end - sum(is_index)
            _subtract_market(returns[:, places[0] : split], returns[:, split:end])
        return cls(returns, int(first))

    def around(self, stocks: np.ndarray, sessions: np.ndarray, days: np.ndarray) -> np.ndarray:
        """One row for each stock and session, and one column for each of `days` from that session."""
        rows = (sessions[:, None] + days - self.first_session).clip(0, len(self.values) - 1)
        return self.values[rows, stocks[:, None]].astype(float)


def _subtract_market(stocks: np.ndarray, indexes: np.ndarray) -> None:
    market = _median_of_others(stocks) if stocks.size else stocks
    priced = indexes[:, np.isfinite(indexes).any(axis=0)]
    if priced.size:
        # The calmest index is the broadest, and is not one of volatility or of yields.
        index = priced[:, [np.nanstd(priced, axis=0).argmin()]]
        np.copyto(market, index, where=np.isfinite(index))
    stocks -= market


def _median_of_others(returns: np.ndarray) -> np.ndarray:
    """For each cell, the median of the rest of its row. NaN sorts last."""
    ordered = np.sort(returns, axis=1)
    counts = np.isfinite(returns).sum(axis=1, keepdims=True)

    def among_others(rank: np.ndarray) -> np.ndarray:
        at, above = (
            np.take_along_axis(ordered, (rank + step).clip(0, returns.shape[1] - 1), axis=1) / 2
            for step in (0, 1)
        )
        return np.where(at * 2 < returns, at, above)

    median = among_others(counts // 2 - 1)
    median += among_others((counts - 1) // 2)
    median[counts[:, 0] < _FEWEST_FOR_A_MARKET] = 0
    return median
