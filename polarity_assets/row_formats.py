"""Writes rows as a table, CSV or JSON, a chunk at a time, so that memory use is constant."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TextIO

from polarity_assets.safe_text import spreadsheet_text, terminal_text

Rows = Iterable[Sequence[Any]]
Chunk = Sequence[Sequence[Any]]
"""Some rows, column by column."""

_CHUNK_ROWS = 10_000
_WIDEST_PADDING = 120
_PLAIN_TYPES = {str, int, float, bool, type(None)}
_NEEDS_QUOTES = re.compile('[",\r\n]')


def chunks_of(rows: Rows) -> Iterator[Chunk]:
    remaining = iter(rows)
    while chunk := list(islice(remaining, _CHUNK_ROWS)):
        yield list(zip(*chunk, strict=True))


def write_csv(stream: TextIO, header: Sequence[str], chunks: Iterable[Chunk]) -> None:
    for chunk in chain([[[name] for name in header]], chunks):
        _write_lines(stream, map(",".join, zip(*(map(csv_cell, column) for column in chunk), strict=True)))


def csv_cell(cell: Any) -> str:
    """Before Python 3.13 the csv module leaves a carriage return bare, and a formula could follow it."""
    if cell is None:
        return ""
    text = spreadsheet_text(cell) if isinstance(cell, str) else str(cell)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def write_json(stream: TextIO, header: Sequence[str], chunks: Iterable[Chunk]) -> None:
    """An array with one object on each line."""
    record = "{" + ", ".join(json.dumps(name).replace("%", "%%") + ": %s" for name in header) + "}"
    stream.write("[")
    for number, chunk in enumerate(chunks):
        rows = zip(*map(_json_values, chunk), strict=True)
        stream.write((",\n" if number else "\n") + ",\n".join(map(record.__mod__, rows)))
    stream.write("\n]\n")


def _json_values(column: Sequence[Any]) -> list[str]:
    """A column of plain values is encoded in one call, and cut at line ends, which no value holds."""
    if {*map(type, column)} <= _PLAIN_TYPES:
        with suppress(ValueError):
            return json.dumps(column, separators=("\n", ":"), allow_nan=False)[1:-1].split("\n")
    # NaN and the infinities are not JSON, and become null at any depth.
    return list(map(json.dumps, json.loads(json.dumps(column, default=str), parse_constant=lambda _: None)))


def write_table(stream: TextIO, header: Sequence[str], chunks: Iterable[Chunk]) -> None:
    """The first chunk sets the widths. A wider cell is never cut: it pushes its neighbours along."""
    remaining = iter(chunks)
    first = next(remaining, [[] for _ in header])
    names = _table_cells(header)
    widths = [
        min(max(map(len, [name, *_table_cells(column)])), _WIDEST_PADDING)
        for name, column in zip(names, first, strict=True)
    ]
    sides = ["" if any(isinstance(cell, int | float) for cell in column) else "-" for column in first]
    line = "  ".join(f"%{side}{width}s" for side, width in zip(sides, widths, strict=True))
    heading = [[name, "-" * width] for name, width in zip(names, widths, strict=True)]
    for chunk in chain([heading, first], remaining):
        _write_lines(stream, [(line % row).rstrip() for row in zip(*map(_table_cells, chunk), strict=True)])


def _table_cells(column: Sequence[Any]) -> Sequence[str]:
    texts = column if {*map(type, column)} == {str} else _rounded(column)
    return texts if "".join(texts).isprintable() else list(map(terminal_text, texts))


def _rounded(column: Sequence[Any]) -> list[str]:
    return [
        ("%.2g" if 1e-9 < abs(cell) < 0.001 else "%.3f") % cell
        if isinstance(cell, float)
        else ("" if cell is None else str(cell))
        for cell in column
    ]


def _write_lines(stream: TextIO, lines: Iterable[str]) -> None:
    stream.write("\n".join([*lines, ""]))


WRITERS = {"table": write_table, "csv": write_csv, "json": write_json}
