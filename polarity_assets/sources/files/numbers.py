"""Reads numbers as people write them: with currency signs, thousands marks and either decimal mark."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.table import Batch, Table, as_text, is_among, matches

_NO_VALUE = ["", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "<na>"]
_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|GBp|kr\.?|zł|Fr\.|Rs\.?)"
_PATTERNS = {
    ".": r"^[+-]?((\d+|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d*)?|\.\d+)([eE][+-]?\d+)?$",
    ",": r"^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)([eE][+-]?\d+)?$",
}
_FIRST_FEW = 100


def is_blank(text: pa.Array) -> np.ndarray:
    return is_among(pc.ascii_lower(text), _NO_VALUE)


def plain_characters(text: pa.Array) -> pa.Array:
    """A number or date with ordinary digits and spaces. It is cut first: normalising can be quadratic."""
    if pc.all(pc.string_is_ascii(text), min_count=0).as_py():
        return text
    return pc.replace_substring(pc.utf8_normalize(pc.utf8_slice_codeunits(text, 0, 100), "NFKC"), "−", "-")


def cast_or_none(text: pa.Array, kind: pa.DataType) -> pa.Array | None:
    """Arrow's own quick reading. It is slow to fail on many cells, so it first tries a few."""
    with suppress(pa.ArrowInvalid):
        text[:_FIRST_FEW].cast(kind)
        return text.cast(kind)
    return None


class Numbers:
    """The numbers in some columns of a table, which share one decimal mark."""

    def __init__(self, table: Table, columns: Iterable[int], decimal_mark: str | None = None) -> None:
        self.table, self.columns, self.stated_mark = table, list(columns), decimal_mark

    def read(self, batch: Batch, column: int, cells: pa.Array | None = None) -> np.ndarray:
        """NaN where the cell is blank or unreadable. `cells` stand in for the column's own."""
        is_own = cells is None
        cells = batch.columns[column] if cells is None else cells
        if not (pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type)):
            text = as_text(cells)
            if self._mark != "." or (cells := cast_or_none(text, pa.float64())) is None:
                cells = self._from_text(batch, column, text)
            elif is_own:
                self.table.types[column] = cells.type
        values = cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
        self.table.leave_out(batch, column, np.isinf(values), "is not a finite number.")
        return values

    def _from_text(self, batch: Batch, column: int, text: pa.Array) -> pa.Array:
        text = pc.utf8_trim_whitespace(text)
        text = pc.if_else(is_blank(text), None, text)
        if self._mark == "." and (plain := cast_or_none(text, pa.float64())) is not None:
            return plain
        self.table.leave_out(batch, column, matches(text, "^#N/A "), "marks a missing value.", is_gap=True)
        text, mark = _bare(text), self._mark or "."
        fits = matches(text, _PATTERNS[mark])
        problem = f"is not a number with {mark!r} as its decimal mark (--decimal-mark)."
        self.table.leave_out(batch, column, ~fits & matches(text, "^"), problem)
        if self._mark is None:
            problem = (
                "could have a decimal mark or a thousands mark, and no other number in the file settles it. "
                "Say which with --decimal-mark."
            )
            self.table.refuse(batch, column, matches(text, "[.,]"), problem)
        text = pc.replace_substring(pc.if_else(fits, text, None), "," if mark == "." else ".", "")
        return pc.replace_substring(text, ",", ".")

    @cached_property
    def _mark(self) -> str | None:
        """From the first numbers that can be read only one way, in these columns or else in any."""
        if self.stated_mark:
            return self.stated_mark
        for columns in (self.columns, range(len(self.table.header))):
            for batch in self.table.batches():
                for cells in map(batch.text, columns):
                    for text in map(_bare, (cells[:_FIRST_FEW], cells[_FIRST_FEW:])):
                        point, comma = (matches(text, _PATTERNS[mark]) for mark in ".,")
                        if (point != comma).any():
                            return "." if (point & ~comma).sum() >= (comma & ~point).sum() else ","
        # Files with decimal commas keep their cells apart with something else.
        return None if self.table.delimiter in (";", "\t", "|") else "."


def _bare(text: pa.Array) -> pa.Array:
    """Only sign, digits and marks."""
    if not matches(text, r"[^\d.,]").any():
        return text
    text = plain_characters(text)
    for _ in range(2):  # Matches cannot overlap.
        text = pc.replace_substring_regex(text, r"(\d)[ '’](\d{3})", r"\1\2")
    text = pc.replace_substring_regex(text, rf"^([-+(]?) ?{_CURRENCY} ?| ?(?:{_CURRENCY}|p)$", r"\1")
    return pc.replace_substring_regex(text, r"^\((.+)\)$|^(.+)-$", r"-\1\2")
