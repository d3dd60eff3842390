"""Reads CSV and its relatives, and plain lines.

Arrow parses each block of regular rows. It cannot pad a short row, and it reads a stray quote as the
start of a cell that swallows the rows below, so any other block goes to Python's strict parser.
"""

import csv
import io
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.decoding import read_blocks, read_line
from polarity_assets.sources.files.layout import DELIMITERS, ONE_COLUMN, Layout, find_layout
from polarity_assets.sources.files.limits import MAX_COLUMNS, MAX_ROW_CHARACTERS, MB, check_count
from polarity_assets.sources.files.table import Batch, Table

# Python's own limit is lower than ours, which is checked with a better message.
csv.field_size_limit(4 * MAX_ROW_CHARACTERS)


def read_layout(
    path: Path, name: str, encoding: str, names: Collection[str], delimiters: str = DELIMITERS
) -> Layout:
    with path.open(encoding=encoding, newline="") as file:
        start = next(read_blocks(file, name, MB // 4), "")
    return find_layout(start or "\n", names, delimiters)


def delimited_table(path: Path, name: str, encoding: str, layout: Layout) -> Table:
    """A `header_at` of -1 is a file with no header, whose columns are named by their numbers."""
    first = layout.rows[max(layout.header_at, 0)]
    check_count(name, len(first), MAX_COLUMNS, "columns")
    header = first if layout.header_at >= 0 else [str(at + 1) for at in range(len(first))]

    def read() -> Iterator[Batch]:
        with path.open(encoding=encoding, newline="") as file:
            skipped = csv.reader(file, delimiter=layout.delimiter, skipinitialspace=True)
            row = 1 + len(list(islice(skipped, layout.header_at + 1)))
            parser = _Parser(file, name, layout.delimiter, len(header), row)
            yield from map(parser.parse, read_blocks(file, name))

    return Table(name, header, read, layout.delimiter, layout.rows[: max(layout.header_at, 0)])


def lines_table(path: Path, name: str, encoding: str) -> Table:
    """One column, `text`, with each line as it is."""

    def read() -> Iterator[Batch]:
        row = 1
        with path.open(encoding=encoding) as file:
            for block in read_blocks(file, name):
                lines = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()
                yield Batch([lines], np.arange(row, row + len(lines)))
                row += len(lines)

    return Table(name, ["text"], read)


class _Parser:
    def __init__(self, file: TextIO, name: str, delimiter: str, width: int, row: int) -> None:
        self.file, self.name, self.delimiter, self.width, self.row = file, name, delimiter, width, row
        mark = f"\\x{ord(delimiter):02x}"
        cell = rf'(?:"(?:[^"]|"")*"| *(?:[^" {mark}\r\n][^{mark}\r\n]*)?)'
        line = f"{cell}(?:{mark}{cell})+" if width > 1 else cell
        self.regular_rows = rf"\A(?:{line}\r?\n)*(?:{line})?\z"

    def parse(self, block: str) -> Batch:
        block += self._rest_of_quoted_cell(block)
        return self._parse_regular(block) or self._parse_irregular(block)

    def _rest_of_quoted_cell(self, block: str) -> str:
        quotes, rest = block.count('"'), io.StringIO()
        while quotes % 2 and rest.tell() < MAX_ROW_CHARACTERS and (line := read_line(self.file, self.name)):
            quotes += line.count('"')
            rest.write(line)
        return rest.getvalue()

    def _parse_regular(self, block: str) -> Batch | None:
        data = pa.scalar(block.encode(), pa.binary())
        if not pc.match_substring_regex(data, self.regular_rows).as_py():
            return None
        names = [str(at) for at in range(self.width)]
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(data.as_buffer()),
                arrow_csv.ReadOptions(column_names=names, block_size=4 * len(block) + 1, use_threads=False),
                arrow_csv.ParseOptions(
                    delimiter=self.delimiter, newlines_in_values=True, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
            )
        except pa.ArrowInvalid:
            return None
        self.row += len(table)
        columns = [column.combine_chunks() for column in table.columns]
        return Batch(columns, np.arange(self.row - len(table), self.row))

    def _parse_irregular(self, block: str) -> Batch:
        records: list[list[str]] = []
        rows = []
        for cells in self._records(io.StringIO(block, newline="").readlines()):
            if len(cells) > self.width and "".join(cells[self.width :]).strip():
                raise PolarityError(
                    f"{self.name}, row {self.row}: it has {len(cells)} cells, the header {self.width}. "
                    f"Put double quotes around any cell that holds {self.delimiter!r}."
                )
            if len(cells) > 1 or self.width == 1 or "".join(cells).strip():
                check_count(self.name, len(records) * self.width, 4 * MAX_ROW_CHARACTERS, "missing cells")
                records.append(cells[: self.width] + [""] * (self.width - len(cells)))
                rows.append(self.row)
            self.row += 1
        columns = zip(*records, strict=True) if records else [()] * self.width
        return Batch([pa.array(column, pa.string()) for column in columns], np.array(rows, int))

    def _records(self, lines: list[str]) -> Iterator[list[str]]:
        at = 0

        def following() -> Iterator[str]:
            nonlocal at
            while at < len(lines):
                at += 1
                yield lines[at - 1]

        is_padded = f'{self.delimiter} "' in "".join(lines) and self.delimiter != "\t"
        while at < len(lines):
            start = at
            try:
                for cells in csv.reader(
                    following(), delimiter=self.delimiter, strict=True, skipinitialspace=is_padded
                ):
                    yield cells
                    start = at
            except csv.Error:
                yield self._with_stray_quotes(lines[start])
                at = start + 1

    def _with_stray_quotes(self, line: str) -> list[str]:
        """A line whose quotes are part of its text, as in a TSV file, or are followed by spaces."""
        line = line.rstrip("\r\n")
        if line.rstrip().endswith('"') and line != line.rstrip():
            return next(self._records([line.rstrip()]))
        cells = line.split(self.delimiter)
        if len(cells) == self.width and (self.delimiter in ("\t", ONE_COLUMN) or line.count('"') % 2 == 0):
            return cells
        raise PolarityError(
            f"{self.name}, row {self.row}: a double quote opens a cell and does not close it. "
            'Close it, and write any quote inside a quoted cell as "".'
        )
