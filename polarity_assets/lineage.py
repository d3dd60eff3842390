"""The news behind a term, for Python programs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.on_demand import reading_month
from polarity_assets.queries.explanation import Explanation

if TYPE_CHECKING:
    import pandas as pd


def term_lineage(term: str, home: str | Path = ".", as_of: str | None = None) -> pd.DataFrame:
    """The rows of `polarity explain TERM --all`. Their `contribution` sums to the term's polarity."""
    opened = HomeFolder.open(home)
    with reading_month(opened, as_of) as (con, month):
        return Explanation.of(opened, con, month, term).shares().df()
