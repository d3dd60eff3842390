"""Small steps between Python's values, Arrow's columns and numpy's masks."""

import json
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def column_of(values: Any) -> pa.Array:
    """Python's values or a pandas Series in their own type, or as text if their types are mixed."""
    try:
        column = pa.array(values, from_pandas=True)
    except pa.ArrowException, OverflowError, UnicodeError:
        return pa.array([_value_as_text(value).encode(errors="replace") for value in values], pa.string())
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.array(map(_value_as_text, column.to_pylist()), pa.string())
    if column.null_count == len(column):
        return pa.repeat("", len(column))
    text = column.cast(pa.string())
    return text.fill_null("") if text.null_count else text


def _value_as_text(value: object) -> str:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None or (isinstance(value, float) and np.isnan(value)) else str(value)


def flags(mask: pa.Array) -> np.ndarray:
    return mask.fill_null(False).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> np.ndarray:
    return flags(pc.match_substring_regex(text, pattern))


def is_among(text: pa.Array, values: list[str]) -> np.ndarray:
    return flags(pc.is_in(text, pa.array(values, pa.string())))


def distinct(text: pa.Array) -> tuple[list[str], np.ndarray]:
    """The different values, and which of them each row has: work per value is then done once."""
    encoded = text.dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
