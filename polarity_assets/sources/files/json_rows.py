"""Reads JSON Lines, and the records of a JSON document."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files import limits
from polarity_assets.sources.files.arrays import column_of
from polarity_assets.sources.files.decoding import as_utf8, row_blocks
from polarity_assets.sources.files.json_layouts import records_in
from polarity_assets.sources.files.table import Batch, Table

_TWO_LINES = re.compile(rb"[^[{]*\{[^\r\n]*\}[ \t,]*+[\r\n]\s*+\{")
_NO_RECORD = ': it is not a valid JSON object, such as {"text": "..."}.'
_RECORDS_A_BATCH = 10_000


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
        return _unwrapped(json.loads(line.decode().removesuffix(",")))
    except ValueError, RecursionError:
        return line.strip() or None


def _document(path: Path, name: str, names: Collection[str]) -> list[Any]:
    limits.check_size(name, path.stat().st_size, limits.MAX_JSON_DOCUMENT_BYTES, "Save it as JSON Lines.")
    try:
        document = json.loads(as_utf8(path.read_bytes()))
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise PolarityError(f"{name}, line {line}: it is not valid JSON ({cause}). Correct it.") from None
    return list(map(_unwrapped, records_in(document, name, names)))


def _unwrapped(record: Any) -> Any:
    """Elasticsearch keeps each document under `_source`."""
    inner = record.get("_source") if isinstance(record, dict) else None
    return inner if isinstance(inner, dict) else record
