"""Reaches fields inside cells: in JSON and Parquet, and in objects that were saved into a CSV file."""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pyarrow as pa

from polarity_assets.sources.files.arrays import matches

ROWS_SEARCHED = 1000
DEEPEST_PATH = 5
Keys = tuple[str, ...]


def paths_in(column: pa.Array) -> list[Keys]:
    """The keys that lead to each field, if the column holds objects."""
    sample = column[:ROWS_SEARCHED]
    if pa.types.is_string(column.type):
        is_nested = 2 * matches(sample, r"^\[?\{").sum() > matches(sample, r"[^\[\] ]").sum()
    else:
        is_nested = pa.types.is_nested(column.type)
    values = values_of(sample) if is_nested else []
    return list(dict.fromkeys(keys for value in values for keys in _paths(value) if keys))


def values_of(column: pa.Array, keys: Keys = ()) -> list[Any]:
    """The cells, or a field of each. Lists and objects are parsed where written as JSON or Python."""
    return [_at(_parsed(cell), keys) for cell in column.to_pylist()]


def _parsed(cell: Any) -> Any:
    for parse in (json.loads, ast.literal_eval) if isinstance(cell, str) and cell[:1] in ("[", "{") else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return cell


def _paths(value: Any, keys: Keys = ()) -> Iterator[Keys]:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and len(keys) < DEEPEST_PATH:
            yield from (path for key, inner in item.items() for path in _paths(inner, (*keys, str(key))))
        elif item is not None:
            yield keys


def _at(value: Any, keys: Keys) -> Any:
    """Through a list of objects, this is the list of their values."""
    if not keys:
        return value
    if isinstance(value, list):
        return [_at(item, keys) for item in value if isinstance(item, dict)]
    return _at(value.get(keys[0]), keys[1:]) if isinstance(value, dict) else None
