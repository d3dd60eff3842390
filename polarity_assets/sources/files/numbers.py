"""Reads numbers as people write them: with currency signs, thousands marks and either decimal mark."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.arrays import is_among, matches
from polarity_assets.sources.files.names import MISSING
from polarity_assets.sources.files.table import Cells, Field, Table

_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|GBp|kr\.?|zł|Fr\.|Rs\.?)"
_PATTERNS = {
    ".": r"^[+-]?((\d+|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d*)?|\.\d+)([eE][+-]?\d+)?$",
    ",": r"^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)([eE][+-]?\d+)?$",
}
_FIRST_FEW = 100
_NEED_NO_READING = (pa.types.is_floating, pa.types.is_integer, pa.types.is_null)


def is_blank(text: pa.Array) -> np.ndarray:
    return is_among(pc.ascii_lower(text), MISSING)


def plain_characters(text: pa.Array) -> pa.Array:
    """A number or date with ordinary digits and spaces. It is cut first: normalising can be quadratic."""
    if pc.all(pc.string_is_ascii(text), min_count=0).as_py():
        return text
    return pc.replace_substring(pc.utf8_normalize(pc.utf8_slice_codeunits(text, 0, 100), "NFKC"), "−", "-")


class Numbers:
    """The numbers in some fields of a table, which share one decimal mark."""

    def __init__(self, table: Table, *fields: Field | str) -> None:
        self.table, self.fields = table, fields

    def read(self, cells: Cells) -> np.ndarray:
        """NaN where the cell is blank or unreadable."""
        numbers = cells.values
        if not any(is_kind(numbers.type) for is_kind in _NEED_NO_READING):
            numbers = (self._mark == "." and cells.cast(pa.float64())) or self._plain(cells)
        values = numbers.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
        cells.leave_out(np.isinf(values), "is not a finite number.")
        return values

    def _plain(self, cells: Cells) -> pa.Array:
        text, mark = _bare(pc.if_else(is_blank(cells.text), None, cells.text)), self._mark or "."
        fits = matches(text, _PATTERNS[mark])
        cells.leave_out(matches(cells.text, "^#N/A "), "marks a missing value.", is_gap=True)
        problem = f"is not a number with {mark!r} as its decimal mark (--decimal-mark)."
        cells.leave_out(~fits & matches(text, "^"), problem)
        if self._mark is None:
            problem = (
                "could have a decimal mark or a thousands mark, and no other number in the file settles it. "
                "Say which with --decimal-mark."
            )
            cells.refuse(matches(text, "[.,]"), problem)
        text = pc.replace_substring(pc.if_else(fits, text, None), "," if mark == "." else ".", "")
        return pc.replace_substring(text, ",", ".")

    @cached_property
    def _mark(self) -> str | None:
        """From the first numbers that can be read only one way, in these fields or else in any column."""
        if self.table.options.decimal_mark:
            return self.table.options.decimal_mark
        for fields in (self.fields, self.table.columns):
            for cells in (batch[field].text for batch in self.table.batches() for field in fields):
                for text in map(_bare, (cells[:_FIRST_FEW], cells[_FIRST_FEW:])):
                    point, comma = (matches(text, _PATTERNS[mark]) for mark in ".,")
                    if (point != comma).any():
                        return "." if point.sum() >= comma.sum() else ","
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
