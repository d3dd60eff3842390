"""What the readers of news, prices and stocks have in common."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import pyarrow as pa

from polarity_assets.sources.files.columns import Roles
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Table


class Contents(NamedTuple):
    columns_used: dict[str, str]
    """For each role, where it was read from."""
    parts: Iterator[pa.Table]


class Kind(NamedTuple):
    roles: Roles
    read: Callable[[Table, ReadOptions, str | None], Contents]
    """From the table, the options, and the ticker in the file's name."""


def names_of(table: Table, columns: Mapping[str, int]) -> dict[str, str]:
    return {role: table.header[at].strip() or f"column {at + 1}" for role, at in columns.items()}
