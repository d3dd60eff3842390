"""The one way in to a user's table, whatever its format. The content tells the format, not the name."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrow_tables import memory_table, parquet_table
from polarity_assets.sources.files.columns import plain_name
from polarity_assets.sources.files.decoding import start_of
from polarity_assets.sources.files.delimited import delimited_table, labelled_lines, lines_table, read_layout
from polarity_assets.sources.files.json_rows import json_table
from polarity_assets.sources.files.names import LABELLED, LEXICON, Roles, names_in
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import display_name, find_files, first_bytes, inner_name, plain_file
from polarity_assets.sources.files.table import Table, errors_named
from polarity_assets.sources.files.workbook import workbook_table

_JSON_START = re.compile(rb'\s*(\[\s*[{\]]|\{\s*["}])')
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


def open_tables(
    source: Any, roles: Roles, options: ReadOptions, may_be_lines: bool = False
) -> Iterator[Table]:
    """Each table of a file, folder, pattern or DataFrame in turn."""
    # One command may read texts and word lists with the same options.
    names = header_names(roles, options, allowed={**roles, **LABELLED, **LEXICON})
    for each in find_files([source]) if isinstance(source, str | Path) else [source]:
        with open_table(each, names, sheet=options.sheet, may_be_lines=may_be_lines) as table:
            yield table


def header_names(roles: Roles, options: ReadOptions, allowed: Collection[str]) -> set[str]:
    if unknown := sorted(set(options.columns) - set(allowed)):
        raise PolarityError(
            f"--column cannot set {unknown[0]!r} here. Write ROLE=NAME. It can set: {', '.join(roles)}."
        )
    # "Target" is a name for the company's column, and as often a company in it.
    known = names_in(*(names for role, names in roles.items() if role != "company"))
    return known | {name for role, name in options.columns.items() if role in roles}


@contextmanager
def open_table(
    source: Any,
    names: Iterable[str] = (),
    *,
    name: str = "The table",
    sheet: str | None = None,
    may_be_lines: bool = False,
) -> Iterator[Table]:
    """`source` is a file's path, or a table in memory that messages call `name`.

    `names` are the columns that the caller hopes for, by which the header is told from a title.
    With `may_be_lines`, text that has no such header and is not named as CSV or TSV is one text a line.
    """
    known = set(map(plain_name, names)) - {""}
    with TemporaryDirectory(prefix="polarity-", ignore_cleanup_errors=True) as folder:
        if isinstance(source, str | os.PathLike):
            file = plain_file(Path(source), Path(folder))
            with errors_named(name := display_name(Path(source))):
                suffix = inner_name(Path(source)).suffix.lower()
                table = _binary_table(file, name, known, Path(folder), sheet)
                table = table or _text_table(file, name, suffix, known, may_be_lines)
        else:
            table = memory_table(source, name)
        if not any(column.strip() for column in table.header):
            raise PolarityError(f"{name} is empty. It needs a header and at least one row.")
        # In a word list, "total" is a word.
        table.has_totals = "term" not in known and not (may_be_lines and table.header == ["text"])
        yield table


def _binary_table(file: Path, name: str, known: set[str], scratch: Path, sheet: str | None) -> Table | None:
    start = first_bytes(file)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise PolarityError(f"{name} is an old or encrypted Excel file. Save it as xlsx or CSV.")
    if start.startswith(b"PK\x03\x04"):
        return workbook_table(file, name, known, scratch, sheet)
    return parquet_table(file, name) if start.startswith(b"PAR1") else None


def _text_table(file: Path, name: str, suffix: str, known: set[str], may_be_lines: bool) -> Table:
    start = start_of(file, name)
    if _JSON_START.match(start) or (suffix in _JSON_SUFFIXES and start.strip()):
        return json_table(file, name, start, known)
    layout = read_layout(start, known)
    if not layout.known_names and b"@" in start and (labelled := labelled_lines(lines_table(file, name))):
        return labelled
    if may_be_lines and suffix not in (".csv", ".tsv") and not layout.starts_as_table:
        return lines_table(file, name)
    return delimited_table(file, name, layout)
