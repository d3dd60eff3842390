"""Streams texts to score, with the rest of their rows, in constant memory."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import (
    COMPANY_NAMES,
    TITLE_NAMES,
    find_columns,
    header_names,
    missing_column,
)
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import find_files
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.table import Table, as_text

TEXT_ROLES = {"text": f"text > sentence {TITLE_NAMES} > body content news", "company": COMPANY_NAMES}


class TextBatch(NamedTuple):
    columns: list[pa.Array]
    """Every column of the input, in the header's order and as it was typed."""
    texts: pa.Array
    """Strings, empty where the cell is."""
    companies: pa.Array | None


class Texts(NamedTuple):
    header: list[str]
    batches: Iterator[TextBatch]


@contextmanager
def open_texts(path: str | Path, options: ReadOptions | str | None = None) -> Iterator[Texts]:
    """Every row, in order. A header that has no text column is refused before any row is read."""
    chosen = {"text": options} if isinstance(options, str) else dict(options.columns if options else {})
    files = _read_files(find_files([path]), chosen)
    try:
        first = next(files)
        yield Texts(first.header, chain(first.batches, chain.from_iterable(file.batches for file in files)))
    finally:
        files.close()


def _read_files(files: list[Path], chosen: dict[str, str]) -> Generator[Texts, None, None]:
    header = None
    for file in files:
        with open_table(file, header_names({"text": TEXT_ROLES["text"]}, chosen), may_be_lines=True) as table:
            header = header or table.header
            if table.header != header:
                raise PolarityError(f"{file} has other columns than {files[0]}. Score them one at a time.")
            columns = find_columns(table, TEXT_ROLES, chosen)
            if "text" not in columns:
                raise missing_column(table, "text", "Name the right one with --column.")
            yield Texts(header, _batches(table, columns["text"], columns.get("company")))


def _batches(table: Table, text: int, company: int | None) -> Iterator[TextBatch]:
    for batch in table.all_batches():
        companies = None if company is None else batch.text(company)
        yield TextBatch(batch.columns, as_text(batch.columns[text]), companies)
