"""Writes rows as a table, CSV or JSON, a chunk at a time, so that memory use is constant."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from json.encoder import encode_basestring_ascii
from typing import Any, TextIO

from polarity_assets.safe_text import spreadsheet_text, terminal_text

Rows = Iterable[Sequence[Any]]
Chunk = Sequence[Sequence[Any]]
"""Some rows, column by column."""

_CHUNK_ROWS = 10_000
_WIDEST_PADDING = 120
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
        rows = zip(*(map(_json_value, column) for column in chunk), strict=True)
        stream.write((",\n" if number else "\n") + ",\n".join(map(record.__mod__, rows)))
    stream.write("\n]\n")


def _json_value(cell: Any) -> str:
    if isinstance(cell, str):
        return encode_basestring_ascii(cell)
    if isinstance(cell, float):
        return float.__repr__(cell) if math.isfinite(cell) else "null"
    if isinstance(cell, list | tuple):
        return "[" + ", ".join(map(_json_value, cell)) + "]"
    if isinstance(cell, dict):
        return "{" + ", ".join(f"{json.dumps(key)}: {_json_value(cell[key])}" for key in cell) + "}"
    return "null" if cell is None else json.dumps(cell, default=str)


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


def _table_cells(column: Sequence[Any]) -> list[str]:
    texts = [cell if isinstance(cell, str) else _rounded(cell) for cell in column]
    return texts if "".join(texts).isprintable() else list(map(terminal_text, texts))


def _rounded(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}" if cell == 0 or abs(cell) >= 0.01 else f"{cell:.3g}"
    return "" if cell is None else str(cell)


def _write_lines(stream: TextIO, lines: Iterable[str]) -> None:
    stream.write("\n".join([*lines, ""]))


WRITERS = {"table": write_table, "csv": write_csv, "json": write_json}
