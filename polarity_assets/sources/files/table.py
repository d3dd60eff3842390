"""A table as every format's reader hands it over: a header, and batches of rows that know their place."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.progress import log
from polarity_assets.sources.files.arrays import as_text, column_of, distinct, is_among
from polarity_assets.sources.files.limits import MAX_ROWS_HELD, check_count
from polarity_assets.sources.files.names import MISSING
from polarity_assets.sources.files.nested import Keys, paths_in, values_of
from polarity_assets.sources.files.options import ReadOptions

MOST_UNREADABLE_SHARE = 0.05
FEW_ROWS = 3
"""This many unreadable rows are shown, and may be left out of a small file."""


class Field(NamedTuple):
    """A column, or with `keys` a field inside its cells. One that is at no column has empty cells."""

    name: str
    at: int = -1
    keys: Keys = ()


class Fault(NamedTuple):
    rows: int
    examples: list[str]
    is_gap: bool
    """A gap, such as one that the source itself marks, does not suggest that a column is misread."""


@dataclass
class Batch:
    name: str
    columns: list[pa.Array]
    """In the header's order. Text as it was typed, or Parquet's and JSON's own types."""
    rows: np.ndarray
    """Each row's number, as a spreadsheet would show it."""
    faults: list[Fault] = field(default_factory=list)
    types: dict[int, pa.DataType] = field(default_factory=dict)
    """What Arrow has read columns as so far. The CSV parser tries the same on the batches to come."""
    roles: dict[str, Field] = field(default_factory=dict)
    """Those of its table."""

    def __post_init__(self) -> None:
        self.is_readable = np.ones(len(self.rows), bool)

    def __getitem__(self, wanted: Field | str) -> Cells:
        """The cells of a field or a role. They are empty if no field has the role."""
        name, at, keys = self.roles.get(wanted, Field(wanted)) if isinstance(wanted, str) else wanted
        if keys:
            return Cells(self, name, column_of(values_of(self.columns[at], keys)))
        return Cells(self, name, self.columns[at] if at >= 0 else pa.nulls(len(self.rows)), at)

    def filter(self, keep: np.ndarray) -> Batch:
        if keep.all():
            return self
        return replace(self, columns=[column.filter(keep) for column in self.columns], rows=self.rows[keep])

    def leave_out(self, is_wrong: np.ndarray, cause: Callable[[int], str], is_gap: bool = False) -> None:
        """Marks the rows in `is_readable`. `cause` gives a position's message, after its row number."""
        if len(wrong := np.flatnonzero(is_wrong & self.is_readable)):
            self.is_readable[wrong] = False
            examples = [f"{self.name}, row {self.rows[at]}{cause(at)}" for at in wrong[:FEW_ROWS]]
            self.faults.append(Fault(len(wrong), examples, is_gap))


@dataclass
class Cells:
    """One field of a batch. In messages, `problem` follows the cell's value."""

    batch: Batch
    name: str
    values: pa.Array
    at: int = -1

    @cached_property
    def text(self) -> pa.Array:
        """Trimmed, and empty where there is no value."""
        return pc.utf8_trim_whitespace(as_text(self.values))

    @cached_property
    def distinct(self) -> tuple[list[str], np.ndarray]:
        """The different texts, trimmed, and which of them each row has."""
        values, of_row = distinct(as_text(self.values))
        return [value.strip() for value in values], of_row

    def holding(self, values: pa.Array) -> Cells:
        return Cells(self.batch, self.name, values)

    def cast(self, kind: pa.DataType) -> pa.Array | None:
        """Arrow's own quick reading, if it fits all cells. It is slow to fail, so it first tries a few."""
        text = as_text(self.values)
        if pc.min(pc.binary_length(text)).as_py() <= max(map(len, MISSING)):
            text = pc.if_else(is_among(text, MISSING), None, text)
        with suppress(pa.ArrowInvalid):
            text[:100].cast(kind)
            values, self.batch.types[self.at] = text.cast(kind), kind
            return values
        return None

    def leave_out(self, is_wrong: np.ndarray, problem: str, is_gap: bool = False) -> None:
        self.batch.leave_out(is_wrong, lambda at: self._cause(at, problem), is_gap)

    def refuse(self, is_wrong: np.ndarray, problem: str) -> None:
        for at in np.flatnonzero(is_wrong & self.batch.is_readable)[:1]:
            raise PolarityError(f"{self.batch.name}, row {self.batch.rows[at]}{self._cause(at, problem)}")

    def _cause(self, at: int, problem: str) -> str:
        return f", column {self.name[:60]!r}: {as_text(self.values[at : at + 1])[0].as_py()[:60]!r} {problem}"


@dataclass
class Table:
    name: str
    header: list[str]
    read: Callable[[], Iterator[Batch]]
    """Starts at the first row each time it is called."""
    delimiter: str | None = None
    above_header: list[list[str]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    """Complete after `scan`."""
    options: ReadOptions = field(default_factory=ReadOptions)
    roles: dict[str, Field] = field(default_factory=dict)
    """The field that plays each role, by which a batch finds its cells."""

    def map(self, change: Callable[[Batch], Batch], header: list[str] | None = None) -> Table:
        return replace(self, header=header or self.header, read=lambda: map(change, self.read()))

    @cached_property
    def columns(self) -> list[Field]:
        return [Field(name, at) for at, name in enumerate(self.header)]

    @cached_property
    def inner_fields(self) -> list[Field]:
        """Those of the columns that hold objects, named by their dotted paths."""
        paths = [(at, keys) for at, column in enumerate(self.first.columns) for keys in paths_in(column)]
        return [Field(".".join([self.header[at], *keys]), at, keys) for at, keys in paths]

    @cached_property
    def first(self) -> Batch:
        nothing = Batch(self.name, [pa.array([], pa.string()) for _ in self.header], np.empty(0, int))
        return next((batch for batch in self.batches() if len(batch.rows)), nothing)

    def batches(self) -> Iterator[Batch]:
        """A look at the rows. The first batches settle most questions, and are read only once."""
        start, readers = self._start

        def rest() -> Iterator[Batch]:
            yield from readers.pop() if readers else islice(self.read(), 2, None)

        for batch in chain(start, rest() if len(start) == 2 else ()):
            batch.roles = self.roles
            yield batch

    @cached_property
    def _start(self) -> tuple[list[Batch], list[Iterator[Batch]]]:
        reader = self.read()
        return list(islice(reader, 2)), [reader]

    def scan(self, is_held: bool = False) -> Iterator[Batch]:
        """The one pass that uses the rows. At its end the unreadable ones are shown, or refuse the file."""
        kept = 0
        for batch in self.batches():
            if len(batch.rows):
                yield batch
            kept += int(np.count_nonzero(batch.is_readable))
            self.faults += batch.faults
            check_count(self.name, kept if is_held else 0, MAX_ROWS_HELD, "rows")
        count = sum(fault.rows for fault in self.faults)
        rows, wrong = kept + count, sum(fault.rows for fault in self.faults if not fault.is_gap)
        gaps_last = sorted(self.faults, key=lambda fault: fault.is_gap)
        examples = "".join([f"\n  {each}" for fault in gaps_last for each in fault.examples][:FEW_ROWS])
        if count == rows > 0 or wrong > min(rows / 2, max(FEW_ROWS, MOST_UNREADABLE_SHARE * rows)):
            raise PolarityError(
                f"{self.name}: {count:,} of {rows:,} rows cannot be read. Over {MOST_UNREADABLE_SHARE:.0%} "
                f"usually means that a column is misread.{examples}"
            )
        if count:
            log.warning(f"Left out {count:,} of {rows:,} rows as unreadable:{examples}")
