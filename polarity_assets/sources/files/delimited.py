"""Reads CSV and its relatives, and plain lines, with Arrow."""

import re
from collections import deque
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from polarity_assets.sources.files.decoding import as_utf8, row_blocks
from polarity_assets.sources.files.header import ONE_COLUMN, Layout, find_layout
from polarity_assets.sources.files.limits import MAX_MISSING_CELLS, MB, check_count
from polarity_assets.sources.files.names import LABEL_WORDS, MISSING
from polarity_assets.sources.files.table import Batch, Table

_LINES_SEARCHED = 300
_BLOCKS_AHEAD = 3
_LABEL = rf"@(?P<label>{'|'.join(LABEL_WORDS)})\s*"
Split = tuple[pa.Table, np.ndarray]
"""The cells of some rows, and how many each row had."""


def text_table(path: Path, name: str, names: Collection[str], may_be_lines: bool) -> Table:
    lines = next(row_blocks(path, name, size=2 * MB), b"").splitlines(keepends=True)[:_LINES_SEARCHED]
    start = as_utf8(b"".join([*lines, b"\n"])).decode()
    excel_hint = re.match(r'(?i)"?sep=([!#-~\t])"?[\r\n]', start)
    marks = excel_hint[1] if excel_hint else [mark for mark in ",;\t|" if mark in start] + [ONE_COLUMN]
    layouts = [find_layout(_well_quoted(start.encode(), mark).decode(), names, mark) for mark in marks]
    layout = max(layouts, key=lambda layout: layout.fit)
    as_lines = delimited_table(path, name, Layout(ONE_COLUMN, ["text"], [], 0), has_quotes=False)
    # The Financial PhraseBank's lines end in `@positive` or the like.
    if not layout.known_names and 2 * len(re.findall(rf"(?im){_LABEL}(?:$|\r)", start)) > len(lines):
        return as_lines.map(_with_labels, ["text", "label"])
    return as_lines if may_be_lines and not layout.starts_as_table else delimited_table(path, name, layout)


def delimited_table(path: Path, name: str, layout: Layout, has_quotes: bool = True) -> Table:
    mark, width = layout.delimiter, len(layout.header)
    types: dict[int, pa.DataType] = {}

    def split(block: bytes, types: dict[int, pa.DataType]) -> Split:
        missing = block.count(b"\n") * width - len(block) if width > 100 else 0
        check_count(name, missing, MAX_MISSING_CELLS, "empty cells")
        block = as_utf8(block)
        block = _well_quoted(block, mark) if has_quotes else block
        with suppress(pa.ArrowInvalid):
            return _split(block, mark, width, has_quotes, types)
        return _split(block, mark, width, has_quotes, {})

    def blocks() -> Iterator[Split]:
        with ThreadPoolExecutor(min(_BLOCKS_AHEAD, pa.cpu_count())) as pool:
            jobs: deque[Future[Split]] = deque()
            for block in row_blocks(path, name, has_quotes):
                jobs.append(pool.submit(split, block, dict(types)))
                if len(jobs) > _BLOCKS_AHEAD:
                    yield jobs.popleft().result()
            yield from (job.result() for job in jobs)

    def batch_of(cells: pa.Table, counts: np.ndarray, first: int) -> Batch:
        columns = [each.chunk(0) if each.num_chunks == 1 else each.combine_chunks() for each in cells]
        batch = Batch(name, columns, np.arange(first, first + len(counts)), types=types)
        is_data = batch.rows > layout.skipped
        advice = f"Put double quotes around any cell that holds {mark!r}."
        batch.leave_out(
            is_data & (counts > width),
            lambda at: f": it has {counts[at]} cells, the header {width}. {advice}",
        )
        return batch.filter(is_data & batch.is_readable)

    def read() -> Iterator[Batch]:
        first = 1
        for cells, counts in blocks():
            yield batch_of(cells, counts, first)
            first += len(counts)

    return Table(name, layout.header, read, mark, layout.above)


def _with_labels(lines: Batch) -> Batch:
    parts = pc.extract_regex(lines.columns[0], rf"(?i)^(?P<text>.*?)(?:{_LABEL})?$")
    return replace(lines, columns=parts.flatten())


def _split(block: bytes, mark: str, width: int, has_quotes: bool, types: dict[int, pa.DataType]) -> Split:
    """Rows that only lack or add empty cells are evened out. One with too many cells is emptied."""
    columns = {str(at): types.get(at, pa.string()) for at in range(width)}
    uneven: list[csv.InvalidRow] = []

    def note(row: csv.InvalidRow) -> str:
        uneven.append(row)
        return "skip"

    def even_rows(text: bytes) -> pa.Table:
        return csv.read_csv(
            pa.BufferReader(text),
            csv.ReadOptions(column_names=list(columns), block_size=len(text) + 1, use_threads=False),
            csv.ParseOptions(
                delimiter=mark,
                quote_char=has_quotes and '"',
                newlines_in_values=b'"' in text,
                ignore_empty_lines=False,
                invalid_row_handler=note,
            ),
            csv.ConvertOptions(column_types=columns, null_values=MISSING, check_utf8=False),
        )

    cells = even_rows(block)
    counts, evened = np.full(len(cells) + len(uneven), width), {}
    for row in uneven:
        text = row.text.rstrip(f"{mark} ")
        counts[row.number - 1] = count = row.actual_columns - row.text.count(mark, len(text))
        evened[row.number - 1] = f"{text}{mark * (width - count)}\n" if count <= width else "\n"
    if evened:
        places = np.r_[np.delete(np.arange(len(counts)), list(evened)), list(evened)]
        cells = pa.concat_tables([cells, even_rows("".join(evened.values()).encode())]).take(places.argsort())
    return cells, counts


def _well_quoted(block: bytes, delimiter: str) -> bytes:
    """Escapes quotes that are part of the text, which would else swallow the rows below them."""
    if b'"' not in block:
        return block
    codes = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    outside = codes.take(np.r_[quotes[::2] - 1, quotes[1::2] + 1], mode="clip")
    if len(quotes) % 2 == 0 and np.isin(outside, list(f'{delimiter}"\r\n'.encode())).all():
        return block
    ends = re.escape(delimiter).encode() + rb"\r\n"
    cell = rb'(?<![^%b]) *+(?:("(?:[^"]++|"")*+") *+(?![^%b])|("[^%b]*))' % (ends, ends, ends)
    return re.sub(cell, lambda found: found[1] or b'"%b"' % found[2].replace(b'"', b'""'), block)
