"""Reads CSV and its relatives, and plain lines, with Arrow."""

import re
from collections import deque
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from polarity_assets.sources.files.decoding import row_blocks
from polarity_assets.sources.files.header import ONE_COLUMN, Layout, find_layout
from polarity_assets.sources.files.limits import MAX_COLUMNS, MAX_MISSING_CELLS, check_count
from polarity_assets.sources.files.names import LABEL_WORDS
from polarity_assets.sources.files.table import Batch, Table, matches

_LINES_SEARCHED = 300
_BLOCKS_AHEAD = 3
_LABELLED_LINE = rf"(?i)^(?P<text>.*?)(?:@(?P<label>{'|'.join(LABEL_WORDS)})\s*)?$"
Parsed = tuple[pa.Table, np.ndarray, dict[int, int]]
"""A block's rows, their positions in it, and the number of cells at each position that has too many."""


def read_layout(start: bytes, names: Collection[str], delimiters: str = ",;\t|") -> Layout:
    start = b"".join(
        line[0] for line in islice(re.finditer(rb"[^\r\n]*(\r\n?|\n|\Z)", start), _LINES_SEARCHED)
    )
    excel_hint = re.match(rb'(?i)"?sep=([!#-~\t])"?[\r\n]', start)
    present = "".join(mark for mark in delimiters if mark.encode() in start) + ONE_COLUMN
    choices = excel_hint[1].decode() if excel_hint else present
    return find_layout(lambda delimiter: _well_quoted(start, delimiter).decode(), names, choices)


def delimited_table(path: Path, name: str, layout: Layout, has_quotes: bool = True) -> Table:
    delimiter, width = layout.delimiter, len(layout.header)
    check_count(name, width, MAX_COLUMNS, "columns")

    types: dict[int, pa.DataType] = {}

    def parse(block: bytes, types: dict[int, pa.DataType]) -> Parsed:
        block = _well_quoted(block, delimiter) if has_quotes else block
        with suppress(pa.ArrowInvalid):
            return _parse(block, name, layout, has_quotes, types)
        return _parse(block, name, layout, has_quotes, {})

    def blocks() -> Iterator[Parsed]:
        with ThreadPoolExecutor(min(_BLOCKS_AHEAD, pa.cpu_count())) as pool:
            jobs: deque[Future[Parsed]] = deque()
            for block in row_blocks(path, name, has_quotes):
                jobs.append(pool.submit(parse, block, dict(types)))
                if len(jobs) > _BLOCKS_AHEAD:
                    yield jobs.popleft().result()
            yield from (job.result() for job in jobs)

    def read() -> Iterator[Batch]:
        first = 1
        for cells, positions, too_long in blocks():
            broken = [
                f"{name}, row {first + at}: it has {count} cells, the header {width}. "
                f"Put double quotes around any cell that holds {delimiter!r}."
                for at, count in too_long.items()
                if first + at > layout.skipped
            ]
            columns = [each.chunk(0) if each.num_chunks == 1 else each.combine_chunks() for each in cells]
            yield Batch(columns, first + positions, broken).filter(first + positions > layout.skipped)
            first += len(positions) + len(too_long)

    return Table(name, list(layout.header), read, delimiter, layout.above, types=types)


def lines_table(path: Path, name: str) -> Table:
    """One column, `text`, with each line as it is."""
    return delimited_table(path, name, Layout(ONE_COLUMN, ["text"], [], 0, 0), has_quotes=False)


def labelled_lines(lines: Table) -> Table | None:
    """`text` and `label`, if most lines end as the Financial PhraseBank's do, in `@positive` or the like."""

    def split(batch: Batch) -> Batch:
        return Batch(pc.extract_regex(batch.columns[0], _LABELLED_LINE).flatten(), batch.rows, batch.broken)

    start = lines.first_batch().columns[0][:_LINES_SEARCHED]
    if 2 * matches(pc.extract_regex(start, _LABELLED_LINE).field("label"), ".").sum() <= len(start):
        return None
    return Table(lines.name, ["text", "label"], lambda: map(split, lines.read()))


def _parse(
    block: bytes, name: str, layout: Layout, has_quotes: bool, types: dict[int, pa.DataType]
) -> Parsed:
    """Arrow skips rows of another width. Those that only lack or add empty cells are evened out."""
    mark, width = layout.delimiter, len(layout.header)
    uneven: list[csv.InvalidRow] = []

    def note(row: csv.InvalidRow) -> str:
        uneven.append(row)
        return "skip"

    def rows_in(data: bytes) -> pa.Table:
        columns = {str(at): types.get(at, pa.string()) for at in range(width)}
        return csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=list(columns), block_size=len(data) + 1, use_threads=False),
            csv.ParseOptions(
                delimiter=mark,
                quote_char=has_quotes and '"',
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=note,
            ),
            csv.ConvertOptions(column_types=columns, null_values=[""], check_utf8=False),
        )

    check_count(
        name, (width > 100 and block.count(b"\n")) * width - len(block), MAX_MISSING_CELLS, "empty cells"
    )
    cells, evened, too_long = rows_in(block), {}, {}
    positions = np.delete(np.arange(len(cells) + len(uneven)), [row.number - 1 for row in uneven])
    for row in uneven:
        text = row.text.rstrip(f"{mark} ")
        count = row.actual_columns - row.text.count(mark, len(text))
        if count > width:
            too_long[row.number - 1] = count
        else:
            evened[row.number - 1] = f"{text}{mark * (width - count)}\n"
    if not evened:
        return cells, positions, too_long
    positions = np.r_[positions, list(evened)]
    cells = pa.concat_tables([cells, rows_in("".join(evened.values()).encode())])
    return cells.take(positions.argsort()), np.sort(positions), too_long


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
