"""Opens polarity.duckdb, and tells whether it came from the store beside it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.schema import is_current, stored_columns
from polarity_assets.warehouse.sql import run_model, single_row, single_value
from polarity_assets.warehouse.storage_errors import is_in_use, storage_errors
from polarity_assets.warehouse.whole_files import attach, log_of


@contextmanager
def attached_published(con: DuckDBPyConnection, home: HomeFolder) -> Iterator[None]:
    """Attaches the file as `published`, for reading.

    Someone may have opened it as DuckDB does by default, for writing. That locks it, and can leave a log
    that is no part of what was published. In both cases a temporary copy is attached instead.
    """
    file = home.published_file
    with storage_errors(file), ExitStack() as scratch:
        needs_copy = log_of(file).exists()
        if not needs_copy:
            try:
                attach(con, file, "published", read_only=True)
            except duckdb.Error as error:
                if not (needs_copy := is_in_use(error)):
                    raise
        if needs_copy:
            folder = scratch.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            attach(con, Path(shutil.copy(file, folder)), "published", read_only=True)
        try:
            yield
        finally:
            # This fails where it is the database in use, which goes when its connection is closed.
            with suppress(duckdb.Error):
                con.execute("DETACH published")


def holds_nothing(con: DuckDBPyConnection) -> bool:
    """Whether replacing the store would lose nothing that was imported or harvested."""
    return not single_value(
        con.execute("SELECT EXISTS (FROM news) OR EXISTS (FROM prices) OR EXISTS (FROM imports)")
    )


def is_foreign(con: DuckDBPyConnection, home: HomeFolder, *, remember: bool = True) -> bool:
    """Whether the published file holds data that did not come from this store, and that the store lacks.

    With `remember`, a file that passes on its rows is known by its ids from then on.
    """
    if not home.published_file.exists():
        return False
    with attached_published(con, home):
        is_current(con, "published")
        # Format 2 has no ids, and the time of its build stands in for one.
        ids = (
            "FROM published.publications"
            if stored_columns(con, "published")["publications"]
            else "SELECT coalesce(max(built_at)::VARCHAR, uuid()::VARCHAR) FROM published.last_build"
        )
        unknown = f"({ids}) EXCEPT FROM publications"
        if not con.execute(unknown).fetchall():
            return False
        rows_not_stored, has_same_inputs = single_row(run_model(con, "loading/published_rows_not_stored"))
        if rows_not_stored and not has_same_inputs:
            return True
        if remember:
            con.execute(f"INSERT INTO publications {unknown}")
        return False


def foreign_file_error(home: HomeFolder) -> PolarityError:
    return PolarityError(
        f"{home.published_file} did not come from this home's store, and holds news or prices that the store "
        f"lacks. A build would replace it, so nothing was changed. To go on from that file, move "
        f"{home.store_file} away, and repeat the imports that only it holds. To go on from the store, move "
        f"{home.published_file.name} away."
    )
