"""Finds a text table's header among any titles, or names the columns if it has none."""

import csv
import io
import re
from collections.abc import Collection
from itertools import islice, zip_longest
from statistics import mode
from typing import NamedTuple

from polarity_assets.sources.files.limits import MAX_ROW_CHARACTERS
from polarity_assets.sources.files.names import LABEL_WORDS, NEWS, PRICES, names_in, plain_name

ONE_COLUMN = "\x1f"  # A delimiter that no text has.
ROWS_SEARCHED = 60
_CELL_KINDS = {
    "date": re.compile(r"(\d+[-/.]\w+[-/.]\d+|(19|20)\d{6}|(\w+,? ){2,3}\d{4})([T ,].{0,30})?"),
    "number": re.compile(r"[-+]?\d*[.,]?\d+"),
    "label": re.compile("|".join(LABEL_WORDS), re.IGNORECASE),
    "ticker": re.compile(r"[A-Z\d]{1,6}([.-][A-Z]{1,3})?"),
    "sentence": re.compile(r"(\S+\s+){3}.*", re.DOTALL),
}
_DATE_NAMES = names_in(NEWS["date"], PRICES["date"])

# Python's own limit is lower than ours, which is checked with a better message.
csv.field_size_limit(8 * MAX_ROW_CHARACTERS)


class Layout(NamedTuple):
    delimiter: str
    header: list[str]
    above: list[list[str]]
    """The rows above the header."""
    skipped: int
    """The number of rows before the data, which is no more than those above if there is no header."""
    known_names: int = 0
    fit: tuple[float, ...] = ()
    """Highest for the delimiter that brings out most known names, or else the rows that are most alike."""

    @property
    def starts_as_table(self) -> bool:
        """Whether the first line is a header or a labelled text, and not the first of some sentences."""
        if self.skipped == len(self.above):
            return "label" in self.header and len(self.header) > 1
        is_names = len(self.header) > 1 and all(re.fullmatch(r"[a-z_\d]*", name) for name in self.header)
        return bool(self.known_names or is_names) and not any(map(any, self.above))


def find_layout(start: str, names: Collection[str], delimiter: str) -> Layout:
    """From a file's first lines, and the plain `names` that its header is likely to have."""
    reader = csv.reader(io.StringIO(start or "\n", newline=""), delimiter=delimiter)
    rows = list(islice(reader, ROWS_SEARCHED))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = mode(filter(None, filled)) if any(filled) else 0
    # Someone who gives a column's number to --column may have no name for it.
    is_by_number, names = any(map(str.isdecimal, names)), {name for name in names if not name.isdecimal()}

    def rank(at: int) -> tuple[int, bool, bool]:
        known = {plain_name(cell) for cell in rows[at] if len(cell) < 200}.intersection(names)
        # A row of data may hold one such name by chance, as in "news" or "positive".
        is_chance = len(known) == 1 and not known & _DATE_NAMES and _is_data(rows[at], names, at > 0)
        count = 0 if is_chance else len(known)
        is_full = 2 * filled[at] > usual
        return count, is_full, bool(count) and is_full and (any(filled[at + 1 : at + 2]) or usual == 1)

    at = max(range(len(rows)), key=rank)
    known, header, skipped, table = rank(at)[0], rows[at], at + 1, [row for row in rows[at:] if row]
    alike = sum(len(row) == len(header) for row in table) / max(len(table), 1)
    is_split = len(header) > 1 and (known > 0 or alike > 0.5)
    if not known and (is_by_number or _is_data(header, names, True)):
        # Sentences with commas in them are not columns.
        is_split &= is_by_number or delimiter == "\t" or not {*map(_kind, header)} <= {"sentence", ""}
        header, skipped = _names_by_content(table, names), at
    fit = (known, is_split, alike, len(header) if is_split else -len(header))
    return Layout(delimiter if len(header) > 1 else ONE_COLUMN, header, rows[:at], skipped, known, fit)


def _kind(cell: str) -> str:
    return next((kind for kind, shape in _CELL_KINDS.items() if shape.fullmatch(cell.strip()[:200])), "")


def _is_data(row: list[str], names: Collection[str], by_sentences: bool) -> bool:
    cells = [cell for cell in row if plain_name(cell) not in names or _kind(cell) == "label"]
    if len(row) == 1:
        return any(" " in cell.strip() for cell in cells)
    telling = {"date", "number", "label", *(["sentence"] if by_sentences else [])}
    return bool(row and row[0].strip() and telling.intersection(map(_kind, cells)))


def _names_by_content(rows: list[list[str]], names: Collection[str]) -> list[str]:
    """Columns whose content does not tell are named by their numbers."""
    columns = list(zip_longest(*rows, fillvalue=""))[: len(rows[0])]
    kinds = [mode(map(_kind, column)) for column in columns]
    header = [kind if kind in ("date", "label", "ticker") else str(at) for at, kind in enumerate(kinds, 1)]
    if "term" in names:
        header[0] = "term"
    elif words := [at for at, kind in enumerate(kinds) if kind in ("sentence", "")]:
        longest = max(words, key=lambda at: sum(cell.count(" ") for cell in columns[at]))
        header[longest] = "title" if "date" in names else "text"
    # VADER's scores are followed by their deviations.
    if "label" not in kinds and (kinds[1:2] == ["number"] if "term" in names else kinds.count("number") == 1):
        at = kinds.index("number")
        header[at] = next((name for name in ("close", "score") if name in names), header[at])
    return header
