"""Takes back the latest import."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.loading import UNDONE_COLUMNS, merge_distinct_prices
from polarity_assets.warehouse.connections import transaction, writing
from polarity_assets.warehouse.sql import single_value


class Undone(NamedTuple):
    kind: str
    files: str
    imported_at: datetime
    removed: int
    restored: int


def undo_import(home: HomeFolder, kind: str | None = None, *, dry_run: bool = False) -> Undone:
    """The latest import, or the latest of one kind. Each call goes one further back."""
    with writing(home) as con, (rehearsal if dry_run else transaction)(con):
        latest = con.execute(
            "SELECT import_id, kind, files, imported_at FROM imports WHERE kind = coalesce(?, kind) "
            "ORDER BY import_id DESC LIMIT 1",
            [kind],
        ).fetchall()
        if not latest:
            raise PolarityError(f"{home.path} has no import{f' of {kind}' if kind else ''} to undo.")
        import_id, table, files, imported_at = latest[0]
        counts = _restore_prices(con, import_id) if table == "prices" else _restore(con, table, import_id)
        forget_import(con, import_id)
        con.execute("DELETE FROM last_build")
    return Undone(table, files, imported_at, *counts)


@contextmanager
def rehearsal(con: DuckDBPyConnection) -> Iterator[None]:
    """A transaction that is never kept."""
    con.begin()
    yield
    con.rollback()


def forget_import(con: DuckDBPyConnection, import_id: int) -> None:
    for table in ("imports", "left_out_rows", *(f"{kind}_undo" for kind in UNDONE_COLUMNS)):
        con.execute(f"DELETE FROM {table} WHERE import_id = ?", [import_id])


def _restore(con: DuckDBPyConnection, table: str, import_id: int) -> tuple[int, int]:
    key, values = UNDONE_COLUMNS[table]
    same_row = " AND ".join(f"{table}.{column} = old.{column}" for column in key.split(", "))
    old_values = ", ".join(f"{column} = old.{column}" for column in values.split(", "))
    rows = f"{table}_undo AS old WHERE old.import_id = ? AND {same_row}"
    return (
        single_value(con.execute(f"DELETE FROM {table} USING {rows} AND old.was_new", [import_id])),
        single_value(con.execute(f"UPDATE {table} SET {old_values} FROM {rows}", [import_id])),
    )


def _restore_prices(con: DuckDBPyConnection, import_id: int) -> tuple[int, int]:
    """Prices harvested since are on the import's scale, so they are spliced onto the restored ones anew."""
    con.execute(
        """
        CREATE OR REPLACE TEMP TABLE distinct_prices AS
        SELECT * EXCLUDE (month) FROM prices
        SEMI JOIN (FROM harvested_prices WHERE after_import >= $1) USING (ticker, date)
        SEMI JOIN (FROM prices_undo WHERE import_id = $1) USING (ticker)
        """,
        [import_id],
    )
    # Left in place, days that only the harvest brought would pass for the old scale.
    con.execute(
        """
        DELETE FROM prices WHERE (ticker, date) IN (
            SELECT ticker, date FROM distinct_prices
            ANTI JOIN (FROM prices_undo WHERE import_id = $1) USING (ticker, date)
        )
        """,
        [import_id],
    )
    removed, restored = _restore(con, "prices", import_id)
    merge_distinct_prices(con, None)
    con.execute("UPDATE harvested_prices SET after_import = $1 - 1 WHERE after_import >= $1", [import_id])
    kept = """
        SELECT count() FROM distinct_prices
        SEMI JOIN (FROM prices_undo WHERE import_id = ? AND was_new) USING (ticker, date)
    """
    return removed - single_value(con.execute(kept, [import_id])), restored
