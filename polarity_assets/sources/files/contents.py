"""What the readers of news, prices and stocks have in common."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.columns import Roles
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, Unreadable, flags

EXTRA = pa.field("extra", pa.map_(pa.string(), pa.string()))


class Contents(NamedTuple):
    columns_used: dict[str, str]
    """For each role, where it was read from."""
    parts: Iterator[pa.Table]
    unreadable: Unreadable = Unreadable()


class Kind(NamedTuple):
    roles: Roles
    read: Callable[[Table, ReadOptions, str | None], Contents]
    """From the table, the options, and the ticker in the file's name."""


def names_of(table: Table, columns: Mapping[str, int]) -> dict[str, str]:
    return {role: table.header[at].strip() or f"column {at + 1}" for role, at in columns.items()}


def other_columns(table: Table, batch: Batch, columns: Mapping[str, int]) -> pa.Array:
    """For each row, the filled cells that have no role, under their column's name."""
    others = {name.strip(): at for at, name in enumerate(table.header) if at not in columns.values()}
    others = {name: at for name, at in others.items() if name and not name.startswith("Unnamed: ")}
    cells = pa.concat_arrays([pa.array([], pa.string()), *map(batch.text, others.values())])
    is_filled = flags(pc.not_equal(cells, "")).reshape(len(others), len(batch.rows)).T
    row, column = np.nonzero(is_filled)
    offsets = pa.array(np.r_[0, is_filled.sum(axis=1).cumsum()], pa.int32())
    names = pa.array(list(others), pa.string()).take(column)
    return pa.MapArray.from_arrays(offsets, names, cells.take(column * len(batch.rows) + row))
