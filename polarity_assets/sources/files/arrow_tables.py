"""Reads Parquet files, DataFrames and Arrow tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import column_of
from polarity_assets.sources.files.limits import MB, check_unpacked_size
from polarity_assets.sources.files.table import Batch, Table

BATCH_BYTES = 8 * MB
MOST_BATCH_ROWS = 100_000
PACKING_RATIO = 2000  # Parquet stores a repeated value once, so it packs far better than gzip.


def parquet_table(path: Path, name: str) -> Table:
    size, about = path.stat().st_size, pq.read_metadata(path)
    header, stored = pq.read_schema(path).names, np.zeros(about.num_columns, int)
    for group in map(about.row_group, range(about.num_row_groups)):
        stored += [group.column(at).total_uncompressed_size for at in range(about.num_columns)]
    unpacked = max(stored.sum(), about.num_rows * len(header), 1)
    check_unpacked_size(name, size, unpacked, PACKING_RATIO)
    batch_rows = int(np.clip(BATCH_BYTES * about.num_rows // unpacked, 1, MOST_BATCH_ROWS))
    # Text that takes little room a row is mostly repeats, and may be huge once they are written out.
    small = map(about.schema.column, np.flatnonzero(stored < 1000 * about.num_rows))
    repeated = [column.path for column in small if column.physical_type == "BYTE_ARRAY"]

    def parts() -> Iterator[pa.RecordBatch]:
        written_out = 0
        with pq.ParquetFile(path, read_dictionary=repeated, buffer_size=MB, pre_buffer=False) as file:
            # Asked for all row groups at once, Arrow keeps the buffers of those it has finished.
            for group in range(about.num_row_groups):
                for part in file.iter_batches(batch_rows, [group]):
                    written_out += sum(map(_bytes_written_out, part.columns))
                    check_unpacked_size(name, size, written_out, PACKING_RATIO)
                    yield part

    return Table(name, header, lambda: _batches(name, parts()))


def memory_table(source: Any, name: str) -> Table:
    """A pandas index counts as columns, unless it only numbers the rows."""
    if hasattr(source, "iloc"):
        frame = source.to_frame() if source.ndim == 1 else source
        is_numbering = frame.index.names == [None] and frame.index.dtype.kind in "iu"
        frame = frame.reset_index(drop=is_numbering, allow_duplicates=True)
        table = pa.table([column_of(column) for _, column in frame.items()], list(map(str, frame.columns)))
    else:
        try:
            table = pa.Table.from_pylist(source) if isinstance(source, list) else pa.table(source)
        except (TypeError, ValueError, AttributeError) as error:
            raise PolarityError(f"{name} is not a DataFrame, an Arrow table or a path ({error}).") from None
    parts = table.combine_chunks().to_batches(MOST_BATCH_ROWS)
    return Table(name, table.column_names, lambda: _batches(name, parts))


def _batches(name: str, parts: Iterable[pa.RecordBatch]) -> Iterator[Batch]:
    row = 1
    for part in parts:
        step = max(1, len(part) * 2 * BATCH_BYTES // max(sum(map(_bytes_written_out, part.columns)), 1))
        for some in (part.slice(start, step) for start in range(0, len(part), step)):
            yield Batch(name, list(map(_plain, some.columns)), np.arange(row, row := row + len(some)))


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
