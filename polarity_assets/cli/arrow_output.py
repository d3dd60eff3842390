"""Prints batches of Arrow columns. A module of its own, since light commands cannot wait for pyarrow."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from polarity_assets.cli.output import print_chunks
from polarity_assets.safe_text import spreadsheet_text
from polarity_assets.sources.files.arrays import as_text, matches


def print_batches(header: Sequence[str], batches: Iterable[Sequence[pa.Array]], output_format: str) -> None:
    if output_format != "csv" or sys.stdout.isatty():
        print_chunks(header, (list(map(python_values, batch)) for batch in batches), output_format)
        return
    print_chunks(header, [], output_format)
    for batch in batches:
        cells = pa.table(list(map(_csv_cells, batch)), list(header))
        csv.write_csv(cells, sys.stdout.buffer, csv.WriteOptions(include_header=False))
    sys.stdout.buffer.flush()


def _csv_cells(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
        return column
    text = as_text(_without_bytes(column))
    may_be_formula = matches(text, r"^[^\pL\pN]")
    safe = pa.array(map(spreadsheet_text, text.filter(may_be_formula).to_pylist()), pa.string())
    return pc.if_else(pc.equal(text, ""), None, pc.replace_with_mask(text, may_be_formula, safe))


def python_values(column: pa.Array) -> list[Any]:
    return _without_bytes(column).to_pylist()


def _without_bytes(column: pa.Array) -> pa.Array:
    """Parquet may hold bytes, which need not be text."""
    if "binary" not in str(column.type) or pa.types.is_nested(column.type):
        return column
    cells = (None if cell is None else cell.decode(errors="backslashreplace") for cell in column.to_pylist())
    return pa.array(cells, pa.string())
