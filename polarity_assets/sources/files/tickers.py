"""Finds which stock a row is about: from its cell, from --ticker, or from the file's name."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import missing_column
from polarity_assets.sources.files.paths import TABLE_SUFFIXES, inner_name
from polarity_assets.sources.files.table import Batch, Table
from polarity_assets.sources.records import ticker_problem
from polarity_assets.spellings import canonical_ticker, identity, read_ticker

_CAPITAL_TICKER = re.compile(r"\^?[A-Z\d&]{1,10}(-[A-Z]{1,3})?(\.[A-Z]{1,3}|=[A-Z])?")
_SMALL_TICKER = re.compile(r"\^?[a-z]{1,5}(-[a-z])?|[a-z\d]{1,10}(-[a-z])?\.[a-z]{1,2}")
_COMMON_WORDS = re.compile(
    r"(?i)(news|data|prices?|closes?|stocks?|export|table|sheet|book|part|file|daily|quotes?|out|input|old|new"
    r"|all|test|feed|items|final|copy|q|h|fy|v)\d*|\d+"
)
_LEGAL_FORM = r"(?:inc|corp|corporation|ltd|limited|llc|plc|group|holdings?|co\.|l\.p|s\.a|n\.v)(?!\w)"
_SEPARATOR = re.compile(rf"[;|]|,(?! *{_LEGAL_FORM})", re.IGNORECASE)
_NAME_ENDING = re.compile(rf" (?:{_LEGAL_FORM}|& |co$|ag$|se$|ab$|sa$|nv$)", re.IGNORECASE)
_VENDOR_SPELLING = re.compile(r"(?is).* (equity|index|curncy)|.*:.*")
_WORD_TICKER = re.compile(r"(?i)\$\S+|[a-z\d]{1,5}|\S+[-.:=/]\S+|\^\w+")
_CAPITALISED = re.compile(r"[^\W\d_a-z][^\W\dA-Z]{2}")


def looks_like_ticker(name: str, small_letters_too: bool) -> bool:
    names_market = read_ticker(name)[1] and not is_name(name) and re.match(r"[A-Z\d]{1,10}\b", name)
    return bool(
        _CAPITAL_TICKER.fullmatch(name)
        or (small_letters_too and _SMALL_TICKER.fullmatch(name))
        or names_market
        or re.fullmatch(r"[A-Z\d]+ (Index|Curncy|[A-Z]{2} Equity)", name)
    )


def is_name(cell: str) -> bool:
    """Whether it is several words that are no vendor's spelling of a ticker."""
    if " " not in cell or _VENDOR_SPELLING.fullmatch(cell):
        return False
    return " " in canonical_ticker(cell) or bool(_CAPITALISED.match(cell))


def ticker_in_name(path: Path, is_one_of_many: bool) -> str | None:
    """AAPL.csv names its stock. So does aapl.csv, but only among others."""
    name = inner_name(path)
    stem = name.stem if name.suffix.lower() in TABLE_SUFFIXES else name.name
    # ALL and FEED are real tickers, but nobody shouts a word when naming one file among tickers.
    is_word = _COMMON_WORDS.fullmatch(stem) and not (is_one_of_many and stem.isalpha() and stem.isupper())
    return canonical_ticker(stem) if looks_like_ticker(stem, is_one_of_many) and not is_word else None


class Tickers:
    def __init__(self, table: Table, column: int | None, stated: str | None, in_name: str | None) -> None:
        if stated is not None and (problem := ticker_problem(stated)):
            raise PolarityError(f"--ticker {stated[:60]!r} {problem}. Give one ticker, such as ADS.DE.")
        self.table, self.column, self.stated = table, column, canonical_ticker(stated or "")
        self.default = self.stated or (in_name if column is None else None) or ""
        if column is None and not self.default:
            advice = "Give the file's stock with --ticker, or name the column with --column ticker=NAME."
            raise missing_column(table, "ticker", advice)
        # In a file that is sorted by date, every batch has every stock.
        self._holds_name, self._tickers_in = cache(_holds_name), cache(_tickers_in)
        self._problem_in = cache(_problem_in)

    @property
    def origin(self) -> str:
        if self.column is not None:
            return self.table.header[self.column]
        return "--ticker" if self.stated else "the file's name"

    def one_a_row(self, batch: Batch) -> pa.Array:
        cells, of_row = batch.distinct(self.column)
        tickers = [canonical_ticker(cell) or self.default for cell in cells]
        self._check(batch, [(ticker,) for ticker in tickers], of_row, may_be_names=False)
        return pa.array(tickers, pa.string()).take(of_row)

    def several_a_row(self, batch: Batch) -> tuple[pa.Array, np.ndarray]:
        """Each ticker of each row, and the position of its row. A row with none has an empty one.

        What may be a company's name stays as it was written, for the import to match to a stock.
        """
        cells, of_row = batch.distinct(self.column)
        # HOME DEPOT looks like two tickers, but not in a column that also holds NORVIK PUMPS INC.
        has_names = any(map(self._holds_name, cells))
        lists = [self._tickers_in(cell, has_names) for cell in cells]
        self._check(batch, lists, of_row, may_be_names=True)
        by_row = pa.array([found or [self.default] for found in lists], pa.list_(pa.string())).take(of_row)
        return by_row.flatten(), pc.list_parent_indices(by_row).to_numpy()

    def _check(
        self, batch: Batch, lists: list[tuple[str, ...]], of_row: np.ndarray, may_be_names: bool
    ) -> None:
        if self.column is None:
            return
        problems = [self._problem_in(each, may_be_names) for each in lists]
        for problem in set(filter(None, problems)):
            is_wrong = np.array([each == problem for each in problems])[of_row]
            self.table.leave_out(batch, self.column, is_wrong, problem)
        if self.stated:
            stated = identity(self.stated)
            is_other = np.array([bool(each) and stated not in map(identity, each) for each in lists], bool)
            problem = (
                f"is not {self.stated}. Leave out --ticker, or ignore this column with --column ticker=."
            )
            self.table.refuse(batch, self.column, is_other[of_row], problem)


def _problem_in(tickers: tuple[str, ...], may_be_names: bool) -> str | None:
    for ticker in tickers:
        if (problem := ticker_problem(ticker)) and not (
            may_be_names and is_name(ticker) and "{" not in ticker
        ):
            return problem
    return None


def _holds_name(cell: str) -> bool:
    return " " in cell and any(is_name(entry) and not _could_be_tickers(entry) for entry in _entries(cell))


def _tickers_in(cell: str, has_names: bool) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_tickers(_entries(cell), has_names)))


def _entries(cell: str) -> list[str]:
    """From `A, B`, `A|B` or a list as JSON or Python writes it. A JSON object is not taken apart."""
    if cell.isalnum() or "{" in cell:
        return [cell]
    if cell.startswith("[") and cell.endswith("]"):
        cell = re.sub(r"""(?<!\w)["']|["'](?!\w)""", "", cell[1:-1])
    return [entry.strip() for entry in _SEPARATOR.split(cell) if entry.strip()]


def _tickers(entries: list[str], has_names: bool) -> Iterator[str]:
    for entry in entries:
        if is_name(entry) and _could_be_tickers(entry) and (entry.startswith("$") or not has_names):
            yield from map(canonical_ticker, entry.split())
        elif is_name(entry) or (entry.isalpha() and _CAPITALISED.match(entry)):
            yield entry
        else:
            yield canonical_ticker(entry)


def _could_be_tickers(words: str) -> bool:
    """As in `AAPL MSFT` or `$aapl $MSFT`."""
    return all(
        _WORD_TICKER.fullmatch(word) and not _CAPITALISED.match(word) for word in words.split()
    ) and not _NAME_ENDING.search(words)
