"""Finds which stock a row is about: from its cell, from --ticker, or from the file's name."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import missing_column
from polarity_assets.sources.files.paths import TABLE_SUFFIXES, inner_name
from polarity_assets.sources.files.table import Cells, Field, Table
from polarity_assets.sources.records import ticker_problem
from polarity_assets.spellings import canonical_ticker, identity, read_ticker

_PLAIN_TICKER = re.compile("[A-Z]{1,10}")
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
_REMARK = re.compile(r"(\w+ )+\w+: ")  # Nasdaq's list of stocks ends with "File Creation Time: ...".
_CAPITALISED = re.compile(r"[^\W\d_a-z][^\W\dA-Z]{2}")
Found = tuple[list[str], str | None]
"""The tickers in a cell, and what is wrong with them."""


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
    def __init__(self, table: Table, stated: str | None, in_name: str | None) -> None:
        """Where no column has the role, the table is told where its ticker comes from."""
        if stated is not None and (problem := ticker_problem(stated)):
            raise PolarityError(f"--ticker {stated[:60]!r} {problem}. Give one ticker, such as ADS.DE.")
        self.stated = self.default = canonical_ticker(stated or "")
        if "ticker" not in table.roles:
            if not (stated or in_name):
                advice = "Give the file's stock with --ticker, or name the column with --column ticker=NAME."
                raise missing_column(table, "ticker", advice)
            self.default = self.stated or str(in_name)
            table.roles["ticker"] = Field("--ticker" if stated else "the file's name")
        # In a file that is sorted by date, every batch has every stock.
        self._holds_name, self._tickers_in = cache(_holds_name), cache(_tickers_in)

    def one_a_row(self, cells: Cells) -> pa.Array:
        spellings, of_row = cells.distinct
        tickers = [canonical_ticker(each) or self.default for each in spellings]
        found = [([each], "is a remark" if _REMARK.match(each) else ticker_problem(each)) for each in tickers]
        self._check(cells, found)
        return pa.array(tickers, pa.string()).take(of_row)

    def several_a_row(self, cells: Cells) -> tuple[pa.Array, np.ndarray]:
        """Each ticker of each row, and the position of its row. A row with none has an empty one.

        What may be a company's name stays as it was written, for the import to match to a stock.
        """
        spellings, of_row = cells.distinct
        # HOME DEPOT looks like two tickers, but not in a column that also holds NORVIK PUMPS INC.
        has_names = any(map(self._holds_name, spellings))
        found = [self._tickers_in(each, has_names) for each in spellings]
        self._check(cells, found)
        by_cell = pa.array([each or [self.default] for each, _ in found], pa.list_(pa.string()))
        if len(by_cell.values) == len(by_cell):
            return by_cell.values.take(of_row), np.arange(len(of_row))
        by_row = by_cell.take(of_row)
        return by_row.flatten(), pc.list_parent_indices(by_row).to_numpy()

    def _check(self, cells: Cells, found: list[Found]) -> None:
        _, of_row = cells.distinct
        for problem in {problem for _, problem in found if problem}:
            cells.leave_out(np.array([each == problem for _, each in found])[of_row], problem)
        if self.stated:
            stated = identity(self.stated)
            is_other = np.array([bool(each) and stated not in map(identity, each) for each, _ in found])
            advice = "Leave out --ticker, or ignore this column with --column ticker=."
            cells.refuse(is_other[of_row], f"is not {self.stated}. {advice}")


def _holds_name(cell: str) -> bool:
    return " " in cell and any(is_name(entry) and not _could_be_tickers(entry) for entry in _entries(cell))


def _tickers_in(cell: str, has_names: bool) -> Found:
    if _PLAIN_TICKER.fullmatch(cell):
        return [cell], None
    tickers = list(dict.fromkeys(_tickers(_entries(cell), has_names)))
    problems = (ticker_problem(each) for each in tickers if not is_name(each) or "{" in each)
    return tickers, next(filter(None, problems), None)


def _entries(cell: str) -> list[str]:
    """From `A, B`, `A|B` or a list as JSON or Python writes it. A JSON object is not taken apart."""
    if "{" in cell:
        return [cell]
    # macOS saves an accent apart from its letter. Normalising a long cell can be quadratic.
    cell = unicodedata.normalize("NFC", cell) if len(cell) < 1000 else cell
    if cell.startswith("[") and cell.endswith("]"):
        cell = re.sub(r"""(?<!\w)["']|["'](?!\w)""", "", cell[1:-1])
    return [entry.strip() for entry in _SEPARATOR.split(cell) if entry.strip()]


def _tickers(entries: list[str], has_names: bool) -> Iterator[str]:
    for entry in entries:
        if is_name(entry) and _could_be_tickers(entry) and (entry.startswith("$") or not has_names):
            yield from map(canonical_ticker, entry.split())
        elif is_name(entry) or (entry.isalpha() and not entry.isupper() and _CAPITALISED.match(entry)):
            yield entry
        else:
            yield canonical_ticker(entry)


def _could_be_tickers(words: str) -> bool:
    """As in `AAPL MSFT` or `$aapl $MSFT`."""
    return all(
        _WORD_TICKER.fullmatch(word) and not _CAPITALISED.match(word) for word in words.split()
    ) and not _NAME_ENDING.search(words)
