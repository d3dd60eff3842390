"""The two kinds of step. Each computes one asset's table, for the partitions that it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from polarity_assets.steps.context import Build

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class Step:
    name: str
    """Of the asset and of its table."""
    code_version: int | str
    """Raise it when the same inputs would give other rows."""
    reads: tuple[str, ...]
    """The assets that it is made from."""


@dataclass(frozen=True)
class StockStep(Step):
    """Makes a table whose partitions, or cells, are one month of one stock."""

    stage_wanted: Callable[[Build], None]
    """Makes the temporary table `wanted`(month, ticker, row_count, inputs): each cell that should have
    rows, about how many, and a fingerprint of all that they are made from."""
    compute: Callable[[Build], None]
    """Inserts the rows of the cells in the temporary table `scope`(month, ticker)."""
    is_evidence: bool = False
    """Whether dictionaries are learned from it."""
    reuses_rows: bool = False
    """Whether `compute` itself deletes what is out of date in a stale cell, and keeps the rest."""


@dataclass(frozen=True)
class MonthStep(Step):
    """Makes a table that pools all stocks, as it was known at the end of each month."""

    settings: Callable[[Build, str], object]
    """All that a month's rows depend on, besides the assets in `reads`."""
    compute: Callable[[Build, str], pa.Table]
    last_month_read: Callable[[Build, str], str] = lambda _, month: month
    """Of the assets by month and stock."""
