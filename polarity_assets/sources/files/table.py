"""A table as every format's reader hands it over: a header, and batches of rows that know their place."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.progress import log
from polarity_assets.sources.files.decoding import not_text
from polarity_assets.sources.files.limits import MAX_ROWS_HELD, MAX_TEXT_CHARACTERS, check_count


@dataclass
class Batch:
    columns: list[pa.Array]
    """In the header's order. Text as it was typed, or Parquet's and JSON's own types."""
    rows: np.ndarray
    """Each row's number, as a spreadsheet would show it."""

    def __post_init__(self) -> None:
        self.is_readable = np.ones(len(self.rows), bool)

    def filter(self, keep: np.ndarray) -> "Batch":
        if keep.all():
            return self
        return Batch([column.filter(keep) for column in self.columns], self.rows[keep])

    def text(self, column: int | None) -> pa.Array:
        """A column as trimmed text, empty where it has no value or where there is no such column."""
        if column is None:
            return pa.repeat("", len(self.rows))
        return pc.utf8_trim_whitespace(as_text(self.columns[column]))


@dataclass
class Unreadable:
    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class Table:
    name: str
    header: list[str]
    read: Callable[[], Iterator[Batch]]
    """Starts at the first row each time it is called."""
    delimiter: str | None = None
    above_header: list[list[str]] = field(default_factory=list)
    unreadable: Unreadable = field(default_factory=Unreadable)

    def all_batches(self) -> Iterator[Batch]:
        with errors_named(self.name):
            for batch in self.read():
                for at, column in enumerate(batch.columns):
                    if pa.types.is_string(column.type) and column.nbytes > MAX_TEXT_CHARACTERS:
                        self._check_lengths(batch, at)
                if len(batch.rows):
                    yield batch

    def batches(self) -> Iterator[Batch]:
        """Without the rows that hold no data: empty ones, ruled lines and repeats of the header."""
        for batch in self.all_batches():
            is_empty = _in_every_column(batch, lambda _, text: pc.equal(pc.utf8_trim(text, "-=_`"), ""))
            is_header = _in_every_column(batch, lambda at, text: pc.equal(text, self.header[at].strip()))
            if len((batch := batch.filter(~(is_empty | is_header))).rows):
                yield batch

    def held_batches(self) -> Iterator[Batch]:
        """The batches, for a reader that keeps them all in memory."""
        count = 0
        for batch in self.batches():
            count += len(batch.rows)
            check_count(self.name, count, MAX_ROWS_HELD, "rows")
            yield batch

    def first_batch(self) -> Batch:
        nothing = Batch([pa.array([], pa.string()) for _ in self.header], np.empty(0, int))
        return next(self.batches(), nothing)

    def refuse(self, batch: Batch, column: int, is_wrong: np.ndarray, problem: str) -> None:
        """Raises for the first wrong cell, if there is one. `problem` goes on from the cell's value."""
        for at in np.flatnonzero(is_wrong & batch.is_readable)[:1]:
            raise PolarityError(f"{self._cell(batch, column, at)} {problem}")

    def leave_out(self, batch: Batch, column: int, is_wrong: np.ndarray, problem: str) -> None:
        """Marks the rows of the wrong cells as unreadable."""
        wrong = np.flatnonzero(is_wrong & batch.is_readable)
        batch.is_readable[wrong] = False
        self.unreadable.count += len(wrong)
        shown = wrong[: 3 - len(self.unreadable.examples)]
        self.unreadable.examples += [f"{self._cell(batch, column, at)} {problem}" for at in shown]

    def report_unreadable(self, readable: int) -> None:
        count, examples = self.unreadable.count, "\n  ".join(self.unreadable.examples)
        if count > readable or count > max(3, 0.05 * (count + readable)):
            raise PolarityError(f"{count:,} of {count + readable:,} rows cannot be read:\n  {examples}")
        if count:
            log.warning(f"Left out {count:,} unreadable rows:\n  {examples}")

    def _cell(self, batch: Batch, column: int, at: int) -> str:
        value = as_text(batch.columns[column].slice(at, 1))[0].as_py()
        return f"{self.name}, row {batch.rows[at]}, column {self.header[column][:60]!r}: {value[:60]!r}"

    def _check_lengths(self, batch: Batch, column: int) -> None:
        if (pc.max(pc.binary_length(batch.columns[column])).as_py() or 0) > MAX_TEXT_CHARACTERS:
            too_long = flags(pc.greater(pc.utf8_length(batch.columns[column]), MAX_TEXT_CHARACTERS))
            problem = f"is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters. Shorten it."
            self.refuse(batch, column, too_long, problem)


@contextmanager
def errors_named(name: str) -> Iterator[None]:
    """Turns the libraries' complaints about a file's content into a sentence that names the file."""
    try:
        yield
    except UnicodeDecodeError:
        raise not_text(name) from None
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
        raise PolarityError(
            f"{name} cannot be read: {str(error)[:200]}. Check the file, or export it again."
        ) from None


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.array(map(value_as_text, column.to_pylist()), pa.string())
    return column.cast(pa.string()).fill_null("")


def value_as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)


def flags(mask: pa.Array) -> np.ndarray:
    return mask.fill_null(False).to_numpy(zero_copy_only=False)


def distinct(text: pa.Array) -> tuple[list[str], np.ndarray]:
    """The different values, and which of them each row has: work per value is then done once."""
    encoded = text.dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()


def _in_every_column(batch: Batch, test: Callable[[int, pa.Array], pa.Array]) -> np.ndarray:
    holds = np.ones(len(batch.rows), bool)
    for at in range(len(batch.columns)):
        holds &= flags(test(at, batch.text(at)))
        if not holds.any():
            break
    return holds
