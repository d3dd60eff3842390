"""Prints rows to standard output as a table, CSV or JSON."""

import io
import sys
from collections.abc import Iterable, Sequence

from polarity_assets.row_formats import WRITERS, Chunk, Rows, chunks_of, with_texts
from polarity_assets.safe_text import terminal_text


def print_rows(columns: Sequence[str], rows: Rows, output_format: str) -> None:
    print_chunks(columns, chunks_of(rows), output_format)


def print_chunks(columns: Sequence[str], chunks: Iterable[Chunk], output_format: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever the locale, and without Windows changing the line ends inside a cell.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if output_format == "csv" and sys.stdout.isatty():
        columns = list(map(terminal_text, columns))
        chunks = ([with_texts(terminal_text, column) for column in chunk] for chunk in chunks)
    WRITERS[output_format](sys.stdout, columns, chunks)
    sys.stdout.flush()
