"""Writes rows as a table, CSV or JSON, a chunk at a time, so that memory use is constant."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import batched, chain
from typing import Any, TextIO

from polarity_assets.safe_text import spreadsheet_text, terminal_text

Rows = Iterable[Sequence[Any]]
Chunk = Sequence[Sequence[Any]]
"""Some rows, column by column."""

_CHUNK_ROWS = 10_000
_WIDEST_PADDING = 120
_PLAIN_TYPES = {str, int, float, bool, type(None)}


def chunks_of(rows: Rows) -> Iterator[Chunk]:
    for chunk in batched(rows, _CHUNK_ROWS, strict=False):
        yield list(zip(*chunk, strict=True))


def write_csv(stream: TextIO, header: Sequence[str], chunks: Iterable[Chunk]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    for chunk in chain([[[name] for name in header]], chunks):
        writer.writerows(zip(*(with_texts(spreadsheet_text, column) for column in chunk), strict=True))


def with_texts(change: Callable[[str], str], column: Sequence[Any]) -> list[Any]:
    return [change(cell) if isinstance(cell, str) else cell for cell in column]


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
        rows = zip(*map(_table_cells, chunk), strict=True)
        stream.write("".join((line % row).rstrip() + "\n" for row in rows))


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


WRITERS = {"table": write_table, "csv": write_csv, "json": write_json}
