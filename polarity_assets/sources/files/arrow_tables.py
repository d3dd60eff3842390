"""Reads Parquet files, DataFrames and Arrow tables."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.limits import MAX_COLUMNS, MB, check_count, check_unpacked_size
from polarity_assets.sources.files.table import Batch, Table, column_of

BATCH_BYTES = 16 * MB
MOST_BATCH_ROWS = 100_000
PACKING_RATIO = 2000  # Parquet stores a repeated value once, so it packs far better than gzip.


def parquet_table(path: Path, name: str) -> Table:
    size = path.stat().st_size
    with pq.ParquetFile(path) as file:
        header, metadata = file.schema_arrow.names, file.metadata
        texts = [
            at for at in range(metadata.num_columns) if file.schema.column(at).physical_type == "BYTE_ARRAY"
        ]
    check_count(name, len(header), MAX_COLUMNS, "columns")
    stored = np.zeros(metadata.num_columns, int)
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        stored += [group.column(at).total_uncompressed_size for at in range(metadata.num_columns)]
    unpacked = max(stored.sum(), metadata.num_rows * len(header))
    check_unpacked_size(name, size, unpacked, PACKING_RATIO)
    batch_rows = _batch_rows(metadata.num_rows, unpacked)
    # Text that takes little room a row is mostly repeats, and may be huge once they are written out.
    repeated = [metadata.schema.column(at).path for at in texts if stored[at] < 1000 * metadata.num_rows]

    def read() -> Iterator[Batch]:
        row, written_out = 1, 0
        with pq.ParquetFile(path, read_dictionary=repeated, buffer_size=MB, pre_buffer=False) as file:
            # Asked for all row groups at once, Arrow keeps the buffers of those it has finished.
            groups = (file.iter_batches(batch_rows, [at]) for at in range(metadata.num_row_groups))
            for batch in chain.from_iterable(groups):
                batch_bytes = sum(map(_bytes_written_out, batch.columns))
                written_out += batch_bytes
                check_unpacked_size(name, size, written_out, PACKING_RATIO)
                step = max(1, len(batch) * 2 * BATCH_BYTES // max(batch_bytes, 1))
                for start in range(0, len(batch), step):
                    part = batch.slice(start, step)
                    yield Batch(list(map(_plain, part.columns)), np.arange(row, row + len(part)))
                    row += len(part)

    return Table(name, header, read)


def memory_table(source: Any, name: str) -> Table:
    """A pandas index counts as columns, unless it only numbers the rows."""
    if hasattr(source, "iloc"):
        frame = source.to_frame() if source.ndim == 1 else source
        is_numbering = frame.index.names == [None] and frame.index.dtype.kind in "iu"
        frame = frame.reset_index(drop=is_numbering, allow_duplicates=True)
        columns = [column_of(frame.iloc[:, at]) for at in range(frame.shape[1])]
        table = pa.table(columns, list(map(str, frame.columns)))
    else:
        try:
            table = pa.Table.from_pylist(source) if isinstance(source, list) else pa.table(source)
        except (TypeError, ValueError, AttributeError) as error:
            raise PolarityError(f"{name} is not a DataFrame, an Arrow table or a path ({error}).") from None
    step = _batch_rows(len(table), table.nbytes)

    def read() -> Iterator[Batch]:
        for start in range(0, len(table), step):
            part = table.slice(start, step)
            yield Batch([_plain(each.combine_chunks()) for each in part], np.arange(len(part)) + start + 1)

    return Table(name, table.column_names, read)


def _batch_rows(rows: int, size: int) -> int:
    return int(np.clip(BATCH_BYTES * rows // max(size, 1), 1, MOST_BATCH_ROWS))


def _bytes_written_out(column: pa.Array) -> int:
    if pa.types.is_list(column.type):
        return _bytes_written_out(column.flatten())
    if pa.types.is_dictionary(column.type) and not pa.types.is_primitive(column.type.value_type):
        return pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0
    return column.nbytes


def _plain(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    return column.cast(pa.string()) if column.type in (pa.large_string(), pa.string_view()) else column
