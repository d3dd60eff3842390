"""Reaches fields inside cells: in JSON and Parquet, and in objects that were saved into a CSV file."""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pyarrow as pa

from polarity_assets.sources.files.table import Table, column_of, matches

ROWS_SEARCHED = 1000
DEEPEST_PATH = 5
Field = tuple[int, tuple[str, ...]]
"""A column, and the keys that lead from its cells to a value."""


def fields_of(table: Table) -> dict[str, Field]:
    """The fields in the columns that hold objects, under their dotted paths."""
    found: dict[str, Field] = {}
    for at, column in enumerate(table.first_batch().columns):
        sample = column[:ROWS_SEARCHED]
        if pa.types.is_string(column.type):
            is_nested = 2 * matches(sample, r"^\[?\{").sum() > matches(sample, r"[^\[\] ]").sum()
        else:
            is_nested = pa.types.is_nested(column.type)
        for value in values_of(sample) if is_nested else ():
            found |= {".".join([table.header[at], *keys]): (at, keys) for keys in _paths(value) if keys}
    return found


def add_field(table: Table, path: str, field: Field) -> int:
    """Makes the field a column, and returns its position."""
    at, keys = field
    table.derived.append(lambda batch: column_of([_at(cell, keys) for cell in values_of(batch.columns[at])]))
    table.header.append(path)
    return len(table.header) - 1


def values_of(column: pa.Array) -> list[Any]:
    """The cells, with lists and objects parsed where they are written as JSON or Python."""
    return list(map(_parsed, column.to_pylist()))


def _parsed(cell: Any) -> Any:
    for parse in (json.loads, ast.literal_eval) if isinstance(cell, str) and cell[:1] in ("[", "{") else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return cell


def _paths(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and len(keys) < DEEPEST_PATH:
            yield from (path for key, inner in item.items() for path in _paths(inner, (*keys, str(key))))
        elif item is not None:
            yield keys


def _at(value: Any, keys: tuple[str, ...]) -> Any:
    """Through a list of objects, this is the list of their values."""
    if keys and isinstance(value, list):
        return [_at(item, keys) for item in value if isinstance(item, dict)]
    if keys:
        return _at(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else None
    return value
