"""Prints rows to standard output as a table, CSV or JSON."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from polarity_assets.safe_text import spreadsheet_text, terminal_text

Rows = Iterable[Sequence[Any]]


def print_rows(columns: Sequence[str], rows: Rows, output_format: str) -> None:
    """CSV and JSON are written as the rows arrive, so their memory use is constant."""
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[output_format](columns, rows)


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    shown = terminal_text if sys.stdout.isatty() else str
    writer = csv.writer(click.get_text_stream("stdout", encoding="utf-8"), lineterminator="\n")
    writer.writerow([spreadsheet_text(shown(column)) for column in columns])
    writer.writerows(
        [spreadsheet_text(shown(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    encode = json.JSONEncoder(default=str).encode
    sys.stdout.write("[")
    for number, row in enumerate(rows):
        # NaN is not JSON.
        record = {name: None if cell != cell else cell for name, cell in zip(columns, row, strict=True)}
        sys.stdout.write((",\n" if number else "\n") + encode(record))
    sys.stdout.write("\n]\n")


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    records = list(rows)
    cells = [[_cell_text(cell) for cell in row] for row in (columns, *records)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[at], int | float) for row in records) for at in range(len(columns))]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        padded = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        )
        click.echo("  ".join(padded).rstrip())


def _cell_text(cell: Any) -> str:
    if cell is None:
        return ""
    if isinstance(cell, float):
        return f"{cell:.3f}" if cell == 0 or abs(cell) >= 0.01 else f"{cell:.3g}"
    return terminal_text(str(cell))
