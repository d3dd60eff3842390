"""Finds which stock a row is about: from its cell, from --ticker, or from the file's name."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import missing_column
from polarity_assets.sources.files.paths import TABLE_SUFFIXES, inner_name
from polarity_assets.sources.files.table import Batch, Table, distinct
from polarity_assets.sources.records import ticker_problem

_CAPITAL_TICKER = re.compile(r"\^?[A-Z\d&]{1,10}(-[A-Z]{1,3})?(\.[A-Z]{1,3}|=[A-Z])?")
_SMALL_TICKER = re.compile(r"\^?[a-z]{1,5}(-[a-z])?|[a-z\d]{1,10}(-[a-z])?\.[a-z]{1,2}")
_COMMON_WORDS = re.compile(
    r"(?i)(news|data|prices?|closes?|stocks?|export|table|sheet|book|part|file|daily|quotes?|out|input|old|new"
    r"|all|test|feed|items|final|copy|q|h|fy|v)\d*|\d+"
)
_WITH_A_SPACE = re.compile(r"(?i)\S+ ([A-C]|US|[A-Z]{2} Equity|Index)")


def looks_like_ticker(name: str, small_letters_too: bool) -> bool:
    return bool(_CAPITAL_TICKER.fullmatch(name) or (small_letters_too and _SMALL_TICKER.fullmatch(name)))


def ticker_in_name(path: Path, is_one_of_many: bool) -> str | None:
    """AAPL.csv names its stock. So does aapl.csv, but only among others."""
    name = inner_name(path)
    stem = name.stem if name.suffix.lower() in TABLE_SUFFIXES else name.name
    # ALL and FEED are real tickers, but nobody shouts a word when naming one file among tickers.
    is_word = _COMMON_WORDS.fullmatch(stem) and not (is_one_of_many and stem.isalpha() and stem.isupper())
    return stem.upper() if looks_like_ticker(stem, is_one_of_many) and not is_word else None


class Tickers:
    def __init__(self, table: Table, column: int | None, stated: str | None, in_name: str | None) -> None:
        if stated is not None and (problem := ticker_problem(stated)):
            raise PolarityError(f"--ticker {stated[:60]!r} {problem}. Give one ticker, such as ADS.DE.")
        self.table, self.column, self.stated = table, column, (stated or "").strip().upper()
        self.default = self.stated or (in_name if column is None else None) or ""
        if column is None and not self.default:
            advice = "Give the file's stock with --ticker, or name the column with --column ticker=NAME."
            raise missing_column(table, "ticker", advice)

    @property
    def origin(self) -> str:
        if self.column is not None:
            return self.table.header[self.column]
        return "--ticker" if self.stated else "the file's name"

    def one_a_row(self, batch: Batch) -> pa.Array:
        cells, of_row = distinct(batch.text(self.column))
        tickers = [cell.upper() or self.default for cell in cells]
        self._check(batch, [[ticker] for ticker in tickers], of_row)
        return pa.array(tickers, pa.string()).take(of_row)

    def several_a_row(self, batch: Batch) -> tuple[pa.Array, np.ndarray]:
        """Each ticker of each row, and the position of its row. A row with none has an empty one."""
        cells, of_row = distinct(batch.text(self.column))
        lists = [_split(cell.upper()) for cell in cells]
        self._check(batch, lists, of_row)
        by_row = pa.array([found or [self.default] for found in lists], pa.list_(pa.string())).take(of_row)
        return by_row.flatten(), pc.list_parent_indices(by_row).to_numpy()

    def _check(self, batch: Batch, lists: list[list[str]], of_row: np.ndarray) -> None:
        for at, tickers in enumerate(lists):
            if self.column is None or not tickers:
                continue
            for problem in filter(None, map(ticker_problem, tickers)):
                self.table.refuse(batch, self.column, of_row == at, f"{problem}. Put a ticker there.")
            if self.stated and self.stated not in tickers:
                problem = (
                    f"is not {self.stated}. Leave out --ticker, or ignore this column with --column ticker=."
                )
                self.table.refuse(batch, self.column, of_row == at, problem)


def _split(cell: str) -> list[str]:
    """From `A, B`, `A|B`, `$A $B` or a list as JSON or Python writes it."""
    if cell.isalnum():
        return [cell]
    if cell.startswith("[") and cell.endswith("]"):
        cell = re.sub("[\"']", "", cell[1:-1])
    parts = [part.strip() for part in re.split("[,;|]", cell)]
    words = [word for part in parts for word in ([part] if _WITH_A_SPACE.fullmatch(part) else part.split())]
    return list(dict.fromkeys(word.removeprefix("$") for word in words))
