"""Reads JSON Lines, and finds the records in a JSON document."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files import limits
from polarity_assets.sources.files.arrays import column_of
from polarity_assets.sources.files.decoding import as_utf8, row_blocks
from polarity_assets.sources.files.names import plain_name
from polarity_assets.sources.files.table import Batch, Table

_TWO_LINES = re.compile(rb"[^[{]*\{[^\r\n]*\}[ \t,]*+[\r\n]\s*+\{")
_NO_RECORD = ': it is not a valid JSON object, such as {"text": "..."}.'
_RECORDS_A_BATCH = 10_000
_DEEPEST_RECORDS = 4
_TICKER_KEYS = ("ticker", "symbol", "2symbol")


def json_table(path: Path, name: str, names: Collection[str]) -> Table:
    """Any record may bring a new key, so the header takes a pass of its own."""
    with path.open("rb") as file:
        is_lines = _TWO_LINES.match(file.read(limits.MAX_ROW_CHARACTERS + limits.MB))
    document = [] if is_lines else [_document(path, name, names)]

    def blocks() -> Iterable[list[Any]]:
        lines = (as_utf8(block).splitlines() for block in row_blocks(path, name))
        return document or (list(map(_parsed_line, block)) for block in lines)

    keys: dict[str, None] = {}
    for block in blocks():
        keys |= dict.fromkeys(chain.from_iterable(each for each in block if isinstance(each, dict)))
        limits.check_count(name, len(keys), limits.MAX_COLUMNS, "columns")
    step = min(_RECORDS_A_BATCH, limits.MAX_MISSING_CELLS // max(len(keys), 1))

    def read() -> Iterator[Batch]:
        first = 1
        for part in (block[at : at + step] for block in blocks() for at in range(0, len(block), step)):
            records = [each if isinstance(each, dict) else {} for each in part]
            columns = [column_of([record.get(key) for record in records]) for key in keys]
            batch = Batch(name, columns, np.arange(first, first := first + len(part)))
            is_there = np.array([each is not None for each in part])
            is_record = np.array([isinstance(each, dict) for each in part])
            batch.leave_out(is_there & ~is_record, lambda _: _NO_RECORD)
            yield batch.filter(is_record)

    return Table(name, list(keys), read)


def _parsed_line(line: bytes) -> Any:
    """None stands for an empty line, and a line that is not JSON stays as it is."""
    try:
        return json.loads(line.decode().removesuffix(","))
    except ValueError, RecursionError:
        return line.strip() or None


def _document(path: Path, name: str, names: Collection[str]) -> list[Any]:
    limits.check_size(name, path.stat().st_size, limits.MAX_JSON_DOCUMENT_BYTES, "Save it as JSON Lines.")
    try:
        document = json.loads(as_utf8(path.read_bytes()))
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise PolarityError(f"{name}, line {line}: it is not valid JSON ({cause}). Correct it.") from None
    return _records(document, name, names)


def _records(value: Any, name: str, names: Collection[str], depth: int = 0) -> list[Any]:
    """The value as a table, or else the part of it whose records have most of the `names`."""

    def known(record: Any, levels: int = 2) -> int:
        items = record.items() if isinstance(record, dict) and levels else ()
        return sum((plain_name(key) in names) + known(inner, levels - 1) for key, inner in items)

    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if rows := _as_table(value, names):
        return rows
    parts = {
        key: records
        for key, part in value.items()
        if isinstance(part, dict | list) and depth < _DEEPEST_RECORDS
        if (records := _records(part, name, names, depth + 1)) and isinstance(records[0], dict)
    }
    ranks = {key: (known(parts[key][0]), parts[key][0] is not value[key]) for key in parts}
    top = max(ranks.values(), default=(0, False))
    best = [key for key in ranks if ranks[key] == top]
    own = {key: part for key, part in value.items() if not isinstance(part, dict | list)}
    if top <= (known(own), False):
        return [value]
    if len(best) > 1 and (not depth or top[0] > 1):
        raise PolarityError(f"{name} has records under both {best[0]!r} and {best[1]!r}. Keep one of them.")
    # A price service names the stock once, beside the records or in a note on them.
    notes = [value, *(part for key, part in value.items() if isinstance(part, dict) and key != best[0])]
    stock = {key: note[key] for note in notes for key in note if plain_name(key) in _TICKER_KEYS}
    return [stock | each if isinstance(each, dict) else each for each in parts[best[0]]]


def _as_table(value: dict[str, Any], names: Collection[str]) -> list[Any]:
    """The layouts of pandas' to_json, and records or lists of them keyed by date, id, ticker or term."""
    parts, header = (
        list(value.values()),
        value.get("columns") or value.get("column_names") or value.get("fields"),
    )
    has_names = any(plain_name(key) in names for key in value)
    if isinstance(header, list) and isinstance(rows := value.get("data"), list):
        header = [each.get("name") if isinstance(each, dict) else each for each in header]
        rows = [dict(zip(map(str, header), row, strict=False)) for row in rows if isinstance(row, list)]
        return _with_index(dict(zip(map(str, value.get("index") or range(len(rows))), rows, strict=False)))
    if parts and all(isinstance(part, dict) and part for part in parts):
        if all(key[:1].isdigit() for key in value) or (
            not has_names and any(all(key in part for part in parts) for key in names if len(parts) > 1)
        ):
            return _with_index(value)
        if all(part.keys() == parts[0].keys() for part in parts) and (
            has_names or min(parts[0])[:1].isdigit()
        ):
            return _with_index({row: {key: value[key][row] for key in value} for row in parts[0]})
    lists = {key: part for key, part in value.items() if isinstance(part, list) and part}
    is_keyed = all(isinstance(part, list) and key == key.upper() for key, part in value.items())
    if is_keyed and all(isinstance(each, dict) for part in parts for each in part):
        role = "index" if all(key[-1:].isdigit() for key in value) else "symbol"
        return [{role: key} | each for key in lists for each in lists[key]]
    is_flat = not any(isinstance(part[0], dict | list) for part in lists.values())
    is_even = 2 * len(lists) > len(parts) and len(set(map(len, lists.values()))) == 1
    if has_names and is_flat and (is_even or len(lists) == len(parts)):
        return [dict(zip(lists, row, strict=True)) for row in zip_longest(*lists.values())]
    if "term" in names and all(isinstance(part, int | float) for part in parts):
        return [{"term": term, "score": score} for term, score in value.items()]
    return []


def _with_index(records: dict[str, dict[str, Any]]) -> list[Any]:
    """Keys that only count the rows are dropped."""
    if all(key.isdigit() and len(key) < 8 for key in records):
        return list(records.values())
    return [{"index": key} | record for key, record in records.items()]
