"""Writes a new store file: an empty one, or an older store's rows in today's format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.schema import create_schema, stored_columns
from polarity_assets.warehouse.sql import model_sql, single_value
from polarity_assets.warehouse.stored_spellings import merge_spellings
from polarity_assets.warehouse.tables import TABLES
from polarity_assets.warehouse.whole_files import attach, replacing

# BI tools' drivers are built on older releases of DuckDB, which cannot open a later storage version.
STORAGE_VERSION = "v1.0.0"


def set_up_session(con: DuckDBPyConnection) -> None:
    con.execute("SET TimeZone = 'UTC'")
    # In Jupyter without ipywidgets DuckDB's own bar is off, and turning it off is an error.
    if single_value(con.execute("SELECT current_setting('enable_progress_bar')")):
        con.execute("SET enable_progress_bar = false")


def create_store(file: Path) -> None:
    with _new_store(file):
        pass


def migrate_store(file: Path) -> None:
    """Copies every table into a new file, since DuckDB cannot lower a file's storage version in place."""
    with _new_store(file) as con:
        attach(con, file, "older", read_only=True)
        stored = stored_columns(con, "older")
        for name, table in TABLES.items():
            kept = ", ".join(f'"{column.name}"' for column in table.columns if column.name in stored[name])
            if kept and name != "store_format":
                con.execute(f"INSERT INTO {name} BY NAME SELECT {kept} FROM older.{name}")
        con.execute("DETACH older")
        if "is_seam" not in stored["prices"]:
            seams = model_sql("loading/earlier_seams")
            con.execute(f"UPDATE prices SET is_seam = true WHERE (ticker, date) IN (\n{seams})")
        merge_spellings(con)


@contextmanager
def _new_store(file: Path) -> Iterator[DuckDBPyConnection]:
    config = {"storage_compatibility_version": STORAGE_VERSION, "memory_limit": "2GB"}
    with replacing(file) as partial, duckdb.connect(config=config) as con:  # type: ignore[arg-type]
        attach(con, partial, "new")
        set_up_session(con)
        con.execute("USE new; BEGIN")
        create_schema(con)
        con.commit()
        yield con
        con.execute("CHECKPOINT new")
