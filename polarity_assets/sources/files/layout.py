"""Finds a text table's delimiter, and its header among any titles and notes above it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from polarity_assets.sources.files.columns import plain_name

DELIMITERS = ",;\t|"
ONE_COLUMN = "\x1f"  # A delimiter that no text has.
ROWS_SEARCHED = 60
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)


class Layout(NamedTuple):
    delimiter: str
    rows: list[list[str]]
    """The file's first rows."""
    header_at: int
    known_names: int

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_at]

    @property
    def starts_as_table(self) -> bool:
        """Whether the first line is a header, and not just the first of some sentences."""
        is_names = len(self.header) > 1 and all(re.fullmatch(r"[a-z_\d]*", name) for name in self.header)
        return bool(self.known_names or is_names) and not any(map(any, self.rows[: self.header_at]))


def find_layout(start: str, names: Collection[str], delimiters: str = DELIMITERS) -> Layout:
    """The layout whose header has most of the plain `names`, or else whose rows are most alike."""
    hint = _EXCEL_HINT.match(start)
    layouts = [_layout_with(delimiter, start, names) for delimiter in (hint[1] if hint else delimiters)]
    best = max(layouts, key=lambda layout: (layout.known_names, *_regularity(layout)))
    return best._replace(delimiter=ONE_COLUMN) if len(best.header) == 1 else best


def _layout_with(delimiter: str, start: str, names: Collection[str]) -> Layout:
    reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(reader, ROWS_SEARCHED))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = Counter(filter(None, filled)).most_common(1)[0][0] if any(filled) else 0

    def rank(at: int) -> tuple[int, bool, bool]:
        known = len({plain_name(cell) for cell in rows[at] if len(cell) < 200}.intersection(names))
        is_full = 2 * filled[at] > usual
        return known, is_full, bool(known) and is_full and any(filled[at + 1 : at + 2]) | (usual == 1)

    at = max(range(len(rows)), key=rank)
    return Layout(delimiter, rows, at, rank(at)[0])


def _regularity(layout: Layout) -> tuple[bool, float, int]:
    width = len(layout.header)
    widths = [len(row) for row in layout.rows[layout.header_at :] if row] or [0]
    alike = widths.count(width) / len(widths)
    return width > 1 and (alike > 0.5 or layout.known_names > 0), alike, width
