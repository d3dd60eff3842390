"""The one way in to a user's table, whatever its format. The content tells the format, not the name."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import plain_name
from polarity_assets.sources.files.decoding import find_encoding, not_text
from polarity_assets.sources.files.delimited import delimited_table, lines_table, read_layout
from polarity_assets.sources.files.json_rows import json_table
from polarity_assets.sources.files.layout import Layout
from polarity_assets.sources.files.parquet import _plain, parquet_table
from polarity_assets.sources.files.paths import display_name, first_bytes, inner_name, plain_file
from polarity_assets.sources.files.table import Batch, Table, errors_named
from polarity_assets.sources.files.workbook import workbook_table

_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*["}])')
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


@contextmanager
def open_table(
    path: Any,
    names: Iterable[str] = (),
    *,
    name: str = "The table",
    may_be_lines: bool = False,
    lacks_header: Callable[[Layout], bool] | None = None,
) -> Iterator[Table]:
    """`names` are the columns that the caller hopes for, by which the header is told from a title.

    With `may_be_lines`, text that has no such header and is not named as CSV or TSV is one text a line.
    """
    if not isinstance(path, Path):
        yield _memory_table(path, name)
        return
    name = display_name(path)
    with TemporaryDirectory(prefix="polarity-", ignore_cleanup_errors=True) as folder:
        file, known = plain_file(path, Path(folder)), set(map(plain_name, names)) - {""}
        start, suffix = first_bytes(file), inner_name(path).suffix.lower()
        with errors_named(name):
            if start.startswith(b"PAR1"):
                table = parquet_table(file, name)
            elif start.startswith(b"PK\x03\x04"):
                table = workbook_table(file, name, known, Path(folder))
            elif start.startswith(b"\xd0\xcf\x11\xe0"):
                raise PolarityError(f"{name} is an old or encrypted Excel file. Save it as xlsx or CSV.")
            else:
                table = _text_table(file, name, suffix, known, Path(folder), may_be_lines, lacks_header)
        if not any(column.strip() for column in table.header):
            raise PolarityError(f"{name} is empty. It needs a header and at least one row.")
        yield table


def _text_table(
    file: Path,
    name: str,
    suffix: str,
    known: Collection[str],
    scratch: Path,
    may_be_lines: bool,
    lacks_header: Callable[[Layout], bool] | None,
) -> Table:
    encoding = find_encoding(file, name)
    with file.open(encoding=encoding) as text:
        start = text.read(1000)
    if start.count("\0") > len(start) / 4:
        raise not_text(name)
    if _JSON_START.match(start) or (suffix in _JSON_SUFFIXES and start.strip()):
        return json_table(file, name, encoding, scratch)
    layout = read_layout(file, name, encoding, known)
    if may_be_lines and suffix not in (".csv", ".tsv") and not layout.starts_as_table:
        return lines_table(file, name, encoding)
    if lacks_header and lacks_header(layout):
        layout = layout._replace(header_at=-1)
    return delimited_table(file, name, encoding, layout)


def _memory_table(source: Any, name: str) -> Table:
    if hasattr(source, "reset_index"):
        source = source.reset_index(drop=source.index.names == [None] and source.index.dtype.kind == "i")
        source = source.set_axis(
            [" ".join(filter(None, c)) if isinstance(c, tuple) else c for c in source], axis=1
        )
    table = pa.table(source).combine_chunks()
    batch = Batch([_plain(column.combine_chunks()) for column in table.columns], np.arange(len(table)) + 1)
    return Table(name, table.column_names, lambda: iter([batch]))
