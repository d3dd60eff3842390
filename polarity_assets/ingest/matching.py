"""Shares out news that has company names, or only headlines, among the home's stocks."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import distinct
from polarity_assets.sources.files.tickers import is_name
from polarity_assets.text.companies import CompanyMatcher
from polarity_assets.warehouse.sql import run_model
from polarity_assets.warehouse.stored_spellings import StoredSpellings

_LEAD_CHARACTERS = 300


@dataclass
class Matches:
    """Counts of the items that had no ticker."""

    items: int = 0
    matched: int = 0
    unknown_names: Counter[str] = field(default_factory=Counter)


class NewsMatcher:
    def __init__(self, con: DuckDBPyConnection, matches: Matches) -> None:
        self._con, self._matches = con, matches

    def with_tickers(self, news: pa.Table) -> pa.Table:
        """A copy of each item for each stock that it names. One that names none has an empty ticker."""
        news = news.combine_chunks()
        cells, of_row = distinct(news["ticker"].combine_chunks())
        names = self._names_among(cells)
        rows = np.flatnonzero(np.array([not cell or cell in names for cell in cells], bool)[of_row])
        if not len(rows):
            return news
        # Where other rows have a ticker, a blank one means that the item is about no stock.
        by_headline = cells == [""]
        found = [[cells[at]] for at in of_row]
        named: dict[str, list[str]] = {}
        unmatched = news.take(rows)
        leads = pc.utf8_slice_codeunits(unmatched["body"], 0, _LEAD_CHARACTERS)
        columns = (column.to_pylist() for column in (unmatched["company"], unmatched["title"], leads))
        for row, company, title, lead in zip(rows, *columns, strict=True):
            if name := cells[of_row[row]] or company:
                if name not in named:
                    named[name] = sorted(self._companies.tickers_named(name))
                tickers = named[name]
                self._matches.unknown_names.update([] if tickers else [name])
            elif by_headline:
                tickers = sorted(self._companies.tickers_in(title or lead or ""))
            else:
                continue
            found[row] = tickers or [""]
            self._matches.items += 1
            self._matches.matched += bool(tickers)
        by_row = pa.array(found, pa.list_(pa.string()))
        return news.take(pc.list_parent_indices(by_row)).set_column(0, "ticker", by_row.flatten())

    def check(self, source: str, rows: int) -> None:
        if self._matches.items == rows and not self._matches.matched:
            raise PolarityError(
                f"{source} has no tickers, and none of its items names a stock of this home. Import a list "
                "of stocks with their names first (`polarity import stocks`), or give the file's stock with "
                "--ticker, or name its ticker column with --column ticker=NAME."
            )

    def _names_among(self, cells: list[str]) -> set[str]:
        """The cells of a ticker column that hold a company's name. `Apple` is one if it names a stock."""
        has_names = any(map(is_name, cells))
        if not has_names and all(cell == cell.upper() for cell in cells):
            return set()
        new = {cell for cell in cells if cell and not self._spellings.holds(cell)}
        worded = {cell for cell in new if is_name(cell) or cell != cell.upper()}
        if not has_names and not any(map(self._companies.tickers_named, worded)):
            return set()
        # Among names IBM is one too, and among tickers it is a ticker.
        return new if 2 * len(worded) >= len(new) else worded

    @cached_property
    def _spellings(self) -> StoredSpellings:
        return StoredSpellings(self._con)

    @cached_property
    def _companies(self) -> CompanyMatcher:
        return CompanyMatcher(run_model(self._con, "evidence/known_stocks").fetchall())
