"""Reads JSON Lines, and JSON documents that hold a table."""

import json
import pickle
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.decoding import read_blocks
from polarity_assets.sources.files.limits import (
    MAX_COLUMNS,
    MAX_JSON_DOCUMENT_BYTES,
    MAX_ROW_CHARACTERS,
    MB,
    check_count,
    check_size,
)
from polarity_assets.sources.files.table import Batch, Table, value_as_text

Records = tuple[list[Any], np.ndarray]
_RECORDS_A_BATCH = 20_000


def json_table(path: Path, name: str, encoding: str, scratch: Path) -> Table:
    """Any record may bring a new key, so the parsed batches wait on disk until the header is known."""
    header: dict[str, None] = {}
    parts: list[Path] = []
    for records, rows in (_lines if _is_json_lines(path, encoding) else _document)(path, name, encoding):
        for record, row in zip(records, rows, strict=True):
            if not isinstance(record, dict):
                raise PolarityError(f'{name}, row {row}: it is not an object, such as {{"text": "..."}}.')
        keys = dict.fromkeys(chain.from_iterable(records))
        header |= keys
        check_count(name, len(header), MAX_COLUMNS, "columns")
        check_count(name, len(header) * len(records), 4 * MAX_ROW_CHARACTERS, "missing cells")
        columns = {key: _column([record.get(key) for record in records]) for key in keys}
        parts.append(scratch / f"{len(parts)}.batch")
        parts[-1].write_bytes(pickle.dumps((columns, rows)))

    def read() -> Iterator[Batch]:
        for part in parts:
            columns, rows = pickle.loads(part.read_bytes())
            yield Batch([columns.get(key, pa.nulls(len(rows))) for key in header], rows)

    return Table(name, list(header), read)


def _is_json_lines(path: Path, encoding: str) -> bool:
    with path.open(encoding=encoding) as file:
        first, _, rest = file.read(MAX_ROW_CHARACTERS + MB).strip().partition("\n")
    return first.startswith("{") and first.rstrip().endswith("}") and rest.lstrip().startswith("{")


def _lines(path: Path, name: str, encoding: str) -> Iterator[Records]:
    row = 1
    with path.open(encoding=encoding) as file:
        for block in read_blocks(file, name):
            lines = block.removesuffix("\n").split("\n")
            filled = {number: line for number, line in enumerate(lines, row) if line.strip()}
            yield [_parse(line, name, number) for number, line in filled.items()], np.array(list(filled), int)
            row += len(lines)


def _document(path: Path, name: str, encoding: str) -> Iterator[Records]:
    check_size(
        name, path.stat().st_size, MAX_JSON_DOCUMENT_BYTES, "Save it as JSON Lines, one record a line."
    )
    records = _records_in(_parse(path.read_text(encoding), name, 1), name)
    for start in range(0, len(records), _RECORDS_A_BATCH):
        part = records[start : start + _RECORDS_A_BATCH]
        yield part, np.arange(len(part)) + start + 1


def _records_in(document: Any, name: str) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    # The reply of an API, with its records under one key.
    lists = [
        key
        for key, value in document.items()
        if value and isinstance(value, list) and isinstance(value[0], dict)
    ]
    if len(lists) > 1:
        raise PolarityError(f"{name} has records under both {lists[0]!r} and {lists[1]!r}. Keep one of them.")
    if lists:
        return document[lists[0]]
    # Column by column, as pandas writes by default.
    if values and all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        return [{key: column[row] for key, column in document.items()} for row in values[0]]
    return [document]


def _parse(text: str, name: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line, cause = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", error)
        raise PolarityError(f"{name}, line {line}: it is not valid JSON ({cause}). Correct it.") from None


def _column(values: list[Any]) -> pa.Array:
    try:
        return pa.array(values)
    except (pa.ArrowException, OverflowError, UnicodeError):
        # Mixed types, or half of an emoji that an API cut in two.
        return pa.array([value_as_text(value).encode(errors="replace") for value in values], pa.string())
