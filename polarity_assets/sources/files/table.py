"""A table as every format's reader hands it over: a header, and batches of rows that know their place."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.progress import log
from polarity_assets.sources.files.limits import MAX_ROWS_HELD, MAX_TEXT_CHARACTERS, check_count

MOST_UNREADABLE_SHARE = 0.05
FEW_ROWS = 3
"""This many unreadable rows are shown, and may be left out of a small file."""
_TOTALS = [
    f"{word}{colon}"
    for name in ("Total", "Totals", "Grand total", "Subtotal", "Summe", "Gesamt")
    for word in (name, name.title(), name.upper(), name.lower(), "Sum")  # SUM is a ticker.
    for colon in ("", ":")
]
_SUM = r"^\PL*$|^[\d.]+[eE][+-]?\d+$"
_RULES = ["", *(mark * length for mark in "-=_` " for length in range(1, 81))]


@dataclass
class Unreadable:
    count: int = 0
    gaps: int = 0
    """How many of them are no sign of a misread column, such as gaps that the source itself marks."""
    examples: list[str] = field(default_factory=list)

    def add(self, other: "Unreadable") -> None:
        # A fault is shown before mere gaps.
        comes_first = self.count == self.gaps and other.count > other.gaps
        self.count, self.gaps = self.count + other.count, self.gaps + other.gaps
        self.examples = (other.examples + self.examples if comes_first else self.examples + other.examples)[
            :FEW_ROWS
        ]


@dataclass
class Batch:
    columns: list[pa.Array]
    """In the header's order. Text as it was typed, or Parquet's and JSON's own types."""
    rows: np.ndarray
    """Each row's number, as a spreadsheet would show it."""
    broken: list[str] = field(default_factory=list)
    """What is wrong with each row that could not be split into cells."""

    def __post_init__(self) -> None:
        self.is_readable = np.ones(len(self.rows), bool)
        self.unreadable = Unreadable(len(self.broken), 0, self.broken[:FEW_ROWS])

    def filter(self, keep: np.ndarray) -> "Batch":
        if keep.all():
            return self
        return Batch([column.filter(keep) for column in self.columns], self.rows[keep], self.broken)

    def text(self, column: int | None) -> pa.Array:
        """A column as trimmed text, empty where it has no value or where there is no such column."""
        if column is None:
            return pa.repeat("", len(self.rows))
        return pc.utf8_trim_whitespace(as_text(self.columns[column]))

    def distinct(self, column: int | None) -> tuple[list[str], np.ndarray]:
        """A column's different texts, trimmed, and which of them each row has."""
        values, of_row = distinct(self.text(None) if column is None else as_text(self.columns[column]))
        return [value.strip() for value in values], of_row


@dataclass
class Table:
    name: str
    header: list[str]
    read: Callable[[], Iterator[Batch]]
    """Starts at the first row each time it is called."""
    delimiter: str | None = None
    above_header: list[list[str]] = field(default_factory=list)
    has_totals: bool = False
    """Whether a row that says Total beside numbers is a spreadsheet's sum."""
    derived: list[Callable[[Batch], pa.Array]] = field(default_factory=list)
    """Makes the header's last columns, which are fields inside other columns."""
    types: dict[int, pa.DataType] = field(default_factory=dict)
    """What Arrow has read these columns as so far. The CSV parser tries the same on the blocks to come."""
    unreadable: Unreadable = field(default_factory=Unreadable)

    def batches(self, keep_empty: bool = False) -> Iterator[Batch]:
        """A look at the rows, without totals, empty rows, ruled lines and repeats of the header."""
        with errors_named(self.name):
            for raw in self._raw_batches():
                batch = raw.filter(self._holds_data(raw, keep_empty))
                batch = Batch(
                    [*batch.columns, *(make(batch) for make in self.derived)], batch.rows, raw.broken
                )
                self._check_lengths(batch)
                yield batch

    def first_batch(self) -> Batch:
        nothing = Batch([pa.array([], pa.string()) for _ in self.header], np.empty(0, int))
        return next((batch for batch in self.batches() if len(batch.rows)), nothing)

    def scan(self, keep_empty: bool = False) -> Iterator[Batch]:
        """The one pass that uses the rows. At its end the unreadable ones are shown, or refuse the file."""
        rows = 0
        for batch in self.batches(keep_empty):
            if len(batch.rows):
                yield batch
            rows += len(batch.rows) + len(batch.broken)
            self.unreadable.add(batch.unreadable)
        count, wrong = self.unreadable.count, self.unreadable.count - self.unreadable.gaps
        examples = "".join(f"\n  {example}" for example in self.unreadable.examples)
        if count == rows > 0 or wrong > min(rows / 2, max(FEW_ROWS, MOST_UNREADABLE_SHARE * rows)):
            raise PolarityError(
                f"{self.name}: {count:,} of {rows:,} rows cannot be read. Over {MOST_UNREADABLE_SHARE:.0%} "
                f"usually means that a column is misread.{examples}"
            )
        if count:
            log.warning(f"Left out {count:,} of {rows:,} rows as unreadable:{examples}")

    def held_batches(self) -> Iterator[Batch]:
        """`scan`, for a reader that keeps all rows in memory."""
        count = 0
        for batch in self.scan():
            check_count(self.name, count := count + len(batch.rows), MAX_ROWS_HELD, "rows")
            yield batch

    def refuse(self, batch: Batch, column: int, is_wrong: np.ndarray, problem: str) -> None:
        """Raises for the first wrong cell, if there is one. `problem` goes on from the cell's value."""
        for at in np.flatnonzero(is_wrong & batch.is_readable)[:1]:
            raise PolarityError(f"{self._cell(batch, column, at)} {problem}")

    def leave_out(
        self, batch: Batch, column: int, is_wrong: np.ndarray, problem: str, is_gap: bool = False
    ) -> None:
        """Marks the rows of the wrong cells in `batch.is_readable`."""
        wrong = np.flatnonzero(is_wrong & batch.is_readable)
        batch.is_readable[wrong] = False
        examples = [f"{self._cell(batch, column, at)} {problem}" for at in wrong[:FEW_ROWS]]
        batch.unreadable.add(Unreadable(len(wrong), len(wrong) * is_gap, examples))

    def _cell(self, batch: Batch, column: int, at: int) -> str:
        value = as_text(batch.columns[column].slice(at, 1))[0].as_py()
        return f"{self.name}, row {batch.rows[at]}, column {self.header[column][:60]!r}: {value[:60]!r}"

    @cached_property
    def _start(self) -> tuple[list[Batch], list[Iterator[Batch]]]:
        """The first batches, which settle several questions, and their reader for one pass to go on with."""
        reader = self.read()
        return list(islice(reader, 2)), [reader]

    def _raw_batches(self) -> Iterator[Batch]:
        first, readers = self._start
        yield from first
        if len(first) == 2:
            yield from readers.pop() if readers else islice(self.read(), 2, None)

    def _holds_data(self, batch: Batch, keep_empty: bool) -> np.ndarray:
        """Only rows with a telling first cell are looked at in full."""
        holds = np.ones(len(batch.rows), bool)
        names = [name.strip() for name in self.header]
        first = batch.columns[0]
        if pa.types.is_primitive(first.type):
            suspects = flags(first.is_null())
        else:
            suspects = is_among(as_text(first), [*_RULES, *_TOTALS, self.header[0]])
        if suspects.any():
            few = batch.filter(suspects)
            cells = [few.text(at) for at in range(len(few.columns))]
            is_empty = np.all([is_among(text, _RULES) for text in cells], axis=0)
            is_header = np.all([is_among(text, [name]) for text, name in zip(cells, names, strict=False)], 0)
            labels = np.array([is_among(text, _TOTALS) for text in cells])
            is_sum = np.array([matches(text, _SUM) for text in cells])
            is_total = labels.any(axis=0) & (labels | is_sum).all(axis=0)
            holds[suspects] = ~(is_total & self.has_totals | (is_empty | is_header) & (not keep_empty))
        return holds

    def _check_lengths(self, batch: Batch) -> None:
        for at, column in enumerate(batch.columns):
            is_large = pa.types.is_string(column.type) and column.nbytes > MAX_TEXT_CHARACTERS
            if is_large and (pc.max(pc.binary_length(column)).as_py() or 0) > MAX_TEXT_CHARACTERS:
                problem = f"is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters. Shorten it."
                self.refuse(
                    batch, at, flags(pc.greater(pc.utf8_length(column), MAX_TEXT_CHARACTERS)), problem
                )


@contextmanager
def errors_named(name: str) -> Iterator[None]:
    """Turns the libraries' complaints about a file's content into a sentence that names the file."""
    try:
        yield
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError, UnicodeError) as error:
        raise PolarityError(
            f"{name} cannot be read: {str(error)[:200]}. Check the file, or export it again."
        ) from None


def column_of(values: Any) -> pa.Array:
    """Python's values or a pandas Series in their own type, or as text if their types are mixed."""
    try:
        column = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeError):
        return pa.array([_value_as_text(value).encode(errors="replace") for value in values], pa.string())
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.array(map(_value_as_text, column.to_pylist()), pa.string())
    text = column.cast(pa.string())
    return text.fill_null("") if text.null_count else text


def _value_as_text(value: object) -> str:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None or (isinstance(value, float) and np.isnan(value)) else str(value)


def flags(mask: pa.Array) -> np.ndarray:
    return mask.fill_null(False).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> np.ndarray:
    return flags(pc.match_substring_regex(text, pattern))


def is_among(text: pa.Array, values: list[str]) -> np.ndarray:
    return flags(pc.is_in(text, pa.array(values, pa.string())))


def distinct(text: pa.Array) -> tuple[list[str], np.ndarray]:
    """The different values, and which of them each row has: work per value is then done once."""
    encoded = text.dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
