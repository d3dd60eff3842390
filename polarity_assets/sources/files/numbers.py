"""Reads numbers as people write them: with currency signs, thousands marks and either decimal mark."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.table import Batch, Table, flags

NO_VALUE = pa.array(
    ["", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "<na>"]
)
_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|GBp|kr\.?|zł|Fr\.|Rs\.?)"
_PLAIN = r"^-?\d+(\.\d+)?$"
_PATTERNS = {
    ".": r"^[+-]?((\d+|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d*)?|\.\d+)([eE][+-]?\d+)?$",
    ",": r"^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)([eE][+-]?\d+)?$",
}


def is_blank(text: pa.Array) -> np.ndarray:
    return flags(pc.is_in(pc.ascii_lower(text), NO_VALUE))


class Numbers:
    """The numbers in some columns of a table, which share one decimal mark."""

    def __init__(self, table: Table, columns: Iterable[int], decimal_mark: str | None = None) -> None:
        self.table, self.columns, self.stated_mark = table, list(columns), decimal_mark

    def read(self, batch: Batch, column: int) -> np.ndarray:
        """NaN where the cell is blank."""
        cells = batch.columns[column]
        if pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
            values = cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
        else:
            values = self._from_text(batch, column)
        self.table.leave_out(batch, column, np.isinf(values), "is not a finite number.")
        return values

    def _from_text(self, batch: Batch, column: int) -> np.ndarray:
        text = batch.text(column)
        text = _bare(pc.if_else(is_blank(text), None, text))
        mark = self._mark or "."
        problem = f"is not a number with {mark!r} as its decimal mark. Correct it, or leave it blank."
        self.table.refuse(batch, column, flags(pc.invert(_fits(text, mark))), problem)
        if self._mark is None:
            self.table.refuse(
                batch,
                column,
                flags(pc.match_substring_regex(text, "[.,]")),
                "could have a decimal mark or a thousands mark, and no other number in the file settles it. "
                "Write one with more or fewer decimals, or give `polarity import` --decimal-mark.",
            )
        text = pc.replace_substring(text, "," if mark == "." else ".", "")
        text = pc.replace_substring(text, ",", ".") if mark == "," else text
        return text.cast(pa.float64()).to_numpy(zero_copy_only=False)

    @cached_property
    def _mark(self) -> str | None:
        """From the first numbers that can be read only one way, in these columns or else in any."""
        if self.stated_mark:
            return self.stated_mark
        for columns in (self.columns, range(len(self.table.header))):
            for batch in self.table.batches():
                for text in (_bare(batch.text(column)) for column in columns):
                    point, comma = (flags(_fits(text, mark)) for mark in ".,")
                    if (point != comma).any():
                        return "." if (point & ~comma).sum() >= (comma & ~point).sum() else ","
        # Files with decimal commas keep their cells apart with something else.
        return None if self.table.delimiter in (";", "\t", "|") else "."


def _fits(text: pa.Array, mark: str) -> pa.Array:
    return pc.match_substring_regex(text, _PATTERNS[mark])


def _bare(text: pa.Array) -> pa.Array:
    """Only sign, digits and marks."""
    if pc.all(pc.match_substring_regex(text, _PLAIN), min_count=0).as_py():
        return text
    text = pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "−", "-")
    text = pc.replace_substring_regex(text, r"(\d)[ '’](\d{3})", r"\1\2")
    text = pc.replace_substring_regex(text, r"(\d)[ '’](\d{3})", r"\1\2")  # Matches cannot overlap.
    text = pc.replace_substring_regex(text, rf"^([-+(]?) ?{_CURRENCY} ?| ?(?:{_CURRENCY}|p)$", r"\1")
    return pc.replace_substring_regex(text, r"^\((.+)\)$|^(.+)-$", r"-\1\2")
