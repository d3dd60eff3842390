"""Lets SQL read a large Arrow table without keeping it in memory afterwards.

DuckDB holds on to whatever was registered, and to every temporary table, until the transaction ends.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import registered


@dataclass
class _Loan:
    table: pa.Table

    def __arrow_c_schema__(self) -> Any:
        return self.table.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return self.table.__arrow_c_stream__(requested_schema)


@contextmanager
def lent(con: DuckDBPyConnection, name: str, table: pa.Table) -> Iterator[None]:
    loan = _Loan(table)
    with registered(con, name, loan):
        yield
    loan.table = table.schema.empty_table()
