"""Prints rows to standard output as a table, CSV or JSON."""

import io
import sys
from collections.abc import Iterable, Sequence

from polarity_assets.row_formats import WRITERS, Chunk, Rows, chunks_of
from polarity_assets.safe_text import terminal_text


def print_rows(columns: Sequence[str], rows: Rows, output_format: str) -> None:
    print_chunks(columns, chunks_of(rows), output_format)


def print_chunks(columns: Sequence[str], chunks: Iterable[Chunk], output_format: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever the locale, and without Windows changing the line ends inside a cell.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if output_format == "csv" and sys.stdout.isatty():
        columns, chunks = list(map(terminal_text, columns)), map(_for_terminal, chunks)
    WRITERS[output_format](sys.stdout, columns, chunks)
    sys.stdout.flush()


def _for_terminal(chunk: Chunk) -> Chunk:
    return [[terminal_text(cell) if isinstance(cell, str) else cell for cell in column] for column in chunk]
