"""Prints batches of Arrow columns. A module of its own, since light commands cannot wait for pyarrow."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.cli.output import print_chunks
from polarity_assets.row_formats import csv_cell
from polarity_assets.sources.files.table import as_text

# Any other cell is written in CSV as it is.
_MAY_NEED_ESCAPING = r'[",\r\n]|^[^\pL\pN]'


def print_batches(header: Sequence[str], batches: Iterable[Sequence[pa.Array]], output_format: str) -> None:
    if output_format != "csv" or sys.stdout.isatty():
        print_chunks(header, (list(map(python_values, batch)) for batch in batches), output_format)
        return
    print_chunks(header, [], output_format)
    for batch in batches:
        *cells, last = map(_csv_cells, batch)
        lines = pc.binary_join_element_wise(*cells, pc.binary_join_element_wise(last, "\n", ""), ",")
        text = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")
        sys.stdout.buffer.write(text[0].as_buffer())
    sys.stdout.buffer.flush()


def _csv_cells(column: pa.Array) -> pa.Array:
    text = as_text(_without_bytes(column))
    if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
        return text
    is_special = pc.match_substring_regex(text, _MAY_NEED_ESCAPING)
    escaped = list(map(csv_cell, python_values(text.filter(is_special))))
    return pc.replace_with_mask(text, is_special, pa.array(escaped, pa.string()))


def python_values(column: pa.Array) -> list[Any]:
    return _without_bytes(column).to_pylist()


def _without_bytes(column: pa.Array) -> pa.Array:
    """Parquet may hold bytes, which need not be text."""
    if "binary" not in str(column.type) or pa.types.is_nested(column.type):
        return column
    cells = (None if cell is None else cell.decode(errors="backslashreplace") for cell in column.to_pylist())
    return pa.array(cells, pa.string())
