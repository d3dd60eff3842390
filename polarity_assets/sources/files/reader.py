"""The one way in to a user's table, whatever its format. The content tells the format, not the name."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import as_text, flags, is_among, matches
from polarity_assets.sources.files.arrow_tables import memory_table, parquet_table
from polarity_assets.sources.files.delimited import text_table
from polarity_assets.sources.files.json_rows import json_table
from polarity_assets.sources.files.limits import MAX_COLUMNS, MAX_TEXT_CHARACTERS, check_count
from polarity_assets.sources.files.names import LABELLED, LEXICON, TEXTS, TOTALS, Roles, names_in, plain_name
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import display_name, find_files, first_bytes, inner_name, plain_file
from polarity_assets.sources.files.table import Batch, Table
from polarity_assets.sources.files.workbook import workbook_table

_JSON_START = re.compile(rb'\s*(\[\s*[{\]]|\{\s*["}])')
_RULED_LINES = ["", *(mark * length for mark in "-=_` \xa0" for length in range(1, 81))]
# zipfile raises RuntimeError for a password, and for a compression that it lacks.
_DAMAGE = (pa.ArrowInvalid, OSError, UnicodeError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile)
_SUM = r"^\PL*$|^[\d.]+[eE][+-]?\d+$"


def open_tables(source: Any, roles: Roles, options: ReadOptions | None) -> Iterator[Table]:
    """Each table of a file, folder, pattern or DataFrame in turn."""
    for each in find_files([source]) if isinstance(source, str | Path) else [source]:
        with open_table(each, roles, options) as table:
            yield table


@contextmanager
def open_table(
    source: Any, roles: Roles, options: ReadOptions | None = None, name: str = "The table"
) -> Iterator[Table]:
    """`source` is a file's path, or a table in memory that messages call `name`.

    The names of the `roles` tell the header from a title. Texts to score keep their empty rows, and may be
    plain lines unless the file is named as CSV or TSV.
    """
    options, to_score = options or ReadOptions(), roles is TEXTS
    known = _header_names(roles, options)
    with TemporaryDirectory(prefix="polarity-", ignore_cleanup_errors=True) as folder:
        if isinstance(source, str | os.PathLike):
            with _errors_named(name := display_name(Path(source))):
                table = _file_table(Path(source), Path(folder), known, options.sheet, to_score)
        else:
            table = memory_table(source, name)
        if not any(column.strip() for column in table.header):
            raise PolarityError(f"{name} is empty. It needs a header and at least one row.")
        check_count(name, len(table.header), MAX_COLUMNS, "columns")
        # In a word list, "total" is a word.
        has_totals = "term" not in roles and not (to_score and table.header == ["text"])

        def read() -> Iterator[Batch]:
            with _errors_named(name):
                for batch in table.read():
                    _check_lengths(table, batch)
                    yield batch.filter(_holds_data(table, batch, has_totals, keep_empty=to_score))

        yield replace(table, read=read, options=options)


def _header_names(roles: Roles, options: ReadOptions) -> set[str]:
    # One command may read texts and word lists with the same options.
    allowed = roles if "ticker" in roles else {**roles, **LABELLED, **LEXICON}
    if unknown := sorted(set(options.columns) - set(allowed)):
        raise PolarityError(
            f"--column cannot set {unknown[0]!r} here. Write ROLE=NAME. It can set: {', '.join(roles)}."
        )
    # "Target" is a name for the company's column, and as often a company in it.
    known = names_in(*(names for role, names in roles.items() if role != "company"))
    chosen = {plain_name(name) for role, name in options.columns.items() if role in roles}
    return (known | chosen) - {""}


def _file_table(path: Path, scratch: Path, known: set[str], sheet: str | None, to_score: bool) -> Table:
    file, name, suffix = plain_file(path, scratch), display_name(path), inner_name(path).suffix.lower()
    start = first_bytes(file)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise PolarityError(f"{name} is an old or encrypted Excel file. Save it as xlsx or CSV.")
    if start.startswith(b"PK\x03\x04"):
        return workbook_table(file, name, known, scratch, sheet)
    if start.startswith(b"PAR1"):
        return parquet_table(file, name)
    if start.count(0) > 40:
        raise PolarityError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if _JSON_START.match(start) or (suffix in (".json", ".jsonl", ".ndjson") and start.strip()):
        return json_table(file, name, known)
    return text_table(file, name, known, may_be_lines=to_score and suffix not in (".csv", ".tsv"))


def _holds_data(table: Table, batch: Batch, has_totals: bool, keep_empty: bool) -> np.ndarray:
    """False for totals, empty rows, ruled lines and repeats of the header, all found by their first cell."""
    first, telling = batch.columns[0], [*_RULED_LINES, *TOTALS, table.header[0]]
    suspects = (
        flags(first.is_null()) if pa.types.is_primitive(first.type) else is_among(as_text(first), telling)
    )
    holds = ~suspects
    if suspects.any():
        few = batch.filter(suspects)
        texts = {column: few[column].text for column in table.columns}
        is_empty = np.all([is_among(text, _RULED_LINES) for text in texts.values()], 0)
        is_header = np.all([is_among(text, [column.name.strip()]) for column, text in texts.items()], 0)
        labels = np.array([is_among(text, TOTALS) for text in texts.values()])
        is_total = labels.any(0) & (labels | [matches(text, _SUM) for text in texts.values()]).all(0)
        holds[suspects] = ~(is_total & has_totals | (is_empty | is_header) & (not keep_empty))
    return holds


def _check_lengths(table: Table, batch: Batch) -> None:
    problem = f"is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters. Shorten it."
    for column, text in zip(table.columns, batch.columns, strict=True):
        is_large = pa.types.is_string(text.type) and text.nbytes > MAX_TEXT_CHARACTERS
        if is_large and (pc.max(pc.binary_length(text)).as_py() or 0) > MAX_TEXT_CHARACTERS:
            batch[column].refuse(flags(pc.greater(pc.utf8_length(text), MAX_TEXT_CHARACTERS)), problem)


@contextmanager
def _errors_named(name: str) -> Iterator[None]:
    """Turns the libraries' complaints about a file's content into a sentence that names the file."""
    try:
        yield
    except _DAMAGE as error:
        raise PolarityError(
            f"{name} cannot be read: {str(error)[:200]}. Check the file, or export it again."
        ) from None
