"""The two kinds of step. Each computes one asset's table, for the partitions that it is given."""

from collections.abc import Callable
from dataclasses import dataclass

from polarity_assets.steps.context import Build


@dataclass(frozen=True)
class StockStep:
    """Makes a table whose partitions, or cells, are one month of one stock."""

    name: str
    """Of the asset and of its table."""
    code_version: int
    """Raise it when the same inputs would give other rows."""
    reads: tuple[str, ...]
    stage_wanted: Callable[[Build], None]
    """Makes the temporary table `wanted`(month, ticker, row_count, inputs): each cell that should have
    rows, about how many, and a fingerprint of all that they are made from."""
    compute: Callable[[Build], None]
    """Inserts the rows of the cells in the temporary table `scope`(month, ticker)."""
