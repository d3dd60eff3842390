"""One writer at a time on the store, and any number of readers on its published copy.

A process that writes to a DuckDB file shuts out all others, readers too. So writers queue on an
operating-system lock, which dies with its process, and readers open a copy that is replaced whole.
"""

import errno
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.warehouse.published_file import (
    attached_published,
    foreign_file_error,
    holds_nothing,
    is_foreign,
)
from polarity_assets.warehouse.schema import is_current, view_as_current
from polarity_assets.warehouse.storage_errors import DamagedFileError, is_in_use, storage_errors
from polarity_assets.warehouse.store_file import create_store, migrate_store, set_up_session
from polarity_assets.warehouse.whole_files import attach, replace_with_copy

WRITER_CONFIG: dict[str, Any] = {
    "memory_limit": "2GB",
    "preserve_insertion_order": False,
    # A day's changes then wait for the one checkpoint that publishing needs.
    "checkpoint_threshold": "128MB",
}


class StoreBusyError(PolarityError):
    """Another process is writing, and the caller chose not to wait."""

    def __init__(self, home: HomeFolder) -> None:
        super().__init__(f"Another command is writing to {home.path}. Try again later.")


class ReadOnlyHomeError(PolarityError):
    """The user may not write to the home."""


@contextmanager
def writing(home: HomeFolder, *, wait: bool = True) -> Iterator[DuckDBPyConnection]:
    """A connection to the store, once other writers have finished.

    The store is created, migrated, or taken from the published file where need be.
    """
    with _writer_lock(home, wait), storage_errors(home.store_file):
        if not home.store_file.exists():
            _adopt_published(home) if home.published_file.exists() else create_store(home.store_file)
        while True:
            with duckdb.connect(home.store_file, config=WRITER_CONFIG) as con:
                set_up_session(con)
                replace_store = _needed_replacement(con, home)
                if not replace_store:
                    yield con
                    return
            replace_store(home)


@contextmanager
def reading(home: HomeFolder) -> Iterator[DuckDBPyConnection]:
    """A read-only connection to what the last build published. Never waits for a writer."""
    if not home.published_file.exists():
        raise PolarityError(f"{home.path} has no dictionary yet. Run `polarity build` first.")
    # Attaching, unlike connecting, bypasses DuckDB's cache of open files, which may hold an older copy.
    with duckdb.connect() as con, attached_published(con, home):
        _read_from(con, "published")
        yield con


@contextmanager
def latest_state(home: HomeFolder, *, wait: bool = True) -> Iterator[DuckDBPyConnection]:
    """A read-only connection to what is stored, built or not: the store if it is free, or else its copy.

    It waits for a writer only while there is no copy.
    """
    is_published = home.published_file.exists()
    with ExitStack() as stack:
        if not home.store_file.exists():
            con = stack.enter_context(reading(home) if is_published else writing(home, wait=wait))
        else:
            try:
                con = stack.enter_context(reading_store(home, wait=wait and not is_published))
            except StoreBusyError:
                if not is_published:
                    raise
                log.info("Another command is writing. This shows what the last build published.")
                con = stack.enter_context(reading(home))
            else:
                # The next writer will adopt that file.
                if holds_nothing(con) and is_foreign(con, home, remember=False):
                    con = stack.enter_context(reading(home))
        yield con


@contextmanager
def transaction(con: DuckDBPyConnection) -> Iterator[None]:
    con.begin()
    try:
        yield
    except BaseException:
        # After a fatal error there is nothing to roll back, and the first error is the one to show.
        with suppress(duckdb.Error):
            con.rollback()
        raise
    con.commit()


def publish(con: DuckDBPyConnection, home: HomeFolder) -> None:
    """Replaces the readers' copy with the store as it is now."""
    if _has_foreign_copy(con, home):
        raise foreign_file_error(home)
    name = home.store_file.stem
    con.execute("INSERT INTO publications VALUES (uuid())")
    # Closing the gaps that deleted rows left can wait for the next checkpoint.
    con.execute("SET max_vacuum_tasks = 0; CHECKPOINT; RESET max_vacuum_tasks")
    # Windows cannot copy a file that DuckDB has open, and elsewhere copying it would release DuckDB's lock.
    con.execute(f"ATTACH ':memory:' AS elsewhere; USE elsewhere; DETACH {name}")
    try:
        replace_with_copy(home.published_file, home.store_file)
    finally:
        attach(con, home.store_file, name)
        con.execute(f"USE {name}; DETACH elsewhere")


def _needed_replacement(con: DuckDBPyConnection, home: HomeFolder) -> Callable[[HomeFolder], None] | None:
    """What has to replace the store's file before it can be written, if anything."""
    if not is_current(con, home.store_file.stem):
        # The new file is made from the old one alone, so that must hold what its log does.
        con.execute("CHECKPOINT")
        return _migrate
    if not _has_foreign_copy(con, home):
        return None
    if holds_nothing(con):
        return _adopt_published
    raise foreign_file_error(home)


def _migrate(home: HomeFolder) -> None:
    log.info("Bringing the store to this release's format ...")
    migrate_store(home.store_file)


def _adopt_published(home: HomeFolder) -> None:
    # A damaged or later file must not become the store.
    with reading(home):
        log.warning("The store is empty or missing. Starting again from %s.", home.published_file)
    replace_with_copy(home.store_file, home.published_file)


def _has_foreign_copy(con: DuckDBPyConnection, home: HomeFolder) -> bool:
    """A damaged copy is set aside and kept, since nobody can tell where it came from."""
    try:
        return is_foreign(con, home)
    except DamagedFileError:
        if holds_nothing(con):
            raise
        aside = home.published_file.with_suffix(f".damaged-{datetime.now(UTC):%Y%m%dT%H%M%S}")
        home.published_file.rename(aside)
        log.warning(
            "%s was damaged, and is now %s. A build writes it again.", home.published_file, aside.name
        )
        return False


@contextmanager
def reading_store(home: HomeFolder, wait: bool) -> Iterator[DuckDBPyConnection]:
    """A read-only connection to the store itself, in turn with the writers."""
    with ExitStack() as stack:
        with suppress(ReadOnlyHomeError):
            stack.enter_context(_writer_lock(home, wait))
        with storage_errors(home.store_file), duckdb.connect() as con:
            try:
                attach(con, home.store_file, "working", read_only=True)
            except duckdb.Error as error:
                # Without the lock, this is how a writer shows.
                if is_in_use(error) and not wait:
                    raise StoreBusyError(home) from None
                raise
            _read_from(con, "working")
            yield con


def _read_from(con: DuckDBPyConnection, database: str) -> None:
    set_up_session(con)
    if is_current(con, database):
        con.execute(f"USE {database}")
    else:
        view_as_current(con, database)


@contextmanager
def _writer_lock(home: HomeFolder, wait: bool) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(home.store_file.with_name("writer.lock"))
    try:
        home.store_file.parent.mkdir(exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise StoreBusyError(home) from None
        log.info("Waiting for another command that is writing to %s ...", home.path)
        lock.acquire()
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        raise ReadOnlyHomeError(
            f"{home.path} is read-only for you, and this command writes to it. "
            "Get the permission to write there, or work on a copy of the folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
