"""One writer at a time on the store, and any number of readers on its published copy.

A process that writes to a DuckDB file shuts out all others, readers too. So writers queue on an
operating-system lock, which dies with its process, and readers open a copy that is replaced whole.
"""

import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.warehouse.schema import create_schema, migrate
from polarity_assets.warehouse.whole_files import replace_with_copy, replace_with_link, unshare

WRITER_CONFIG: dict[str, Any] = {
    "memory_limit": "2GB",
    "preserve_insertion_order": False,
    # A day's changes then wait for the one checkpoint that publishing needs.
    "checkpoint_threshold": "128MB",
}
Connect = Callable[[], AbstractContextManager[DuckDBPyConnection]]


class StoreBusyError(PolarityError):
    """Another process is writing, and the caller chose not to wait."""


@contextmanager
def writing(
    home: HomeFolder, *, wait: bool = True, connect: Connect | None = None
) -> Iterator[DuckDBPyConnection]:
    """A connection to the store, once other writers have finished. Creates the store if there is none."""
    home.store_file.parent.mkdir(exist_ok=True)
    with _writer_lock(home, wait), storage_errors(home.store_file):
        if not home.store_file.exists():
            _create_store(home)
        # A kill or a full disk may have stopped `publish` before the store had its own file again.
        unshare(home.store_file)
        with connect() if connect else duckdb.connect(home.store_file, config=WRITER_CONFIG) as con:
            _prepare(con, read_only=False)
            yield con


@contextmanager
def reading(home: HomeFolder) -> Iterator[DuckDBPyConnection]:
    """A read-only connection to what the last build published. Never waits for a writer."""
    if not home.published_file.exists():
        raise PolarityError(f"{home.path} has no dictionary yet. Run `polarity build` first.")
    # Attaching, unlike connecting, bypasses DuckDB's cache of open files, which may hold an older copy.
    with storage_errors(home.published_file), ExitStack() as scratch, duckdb.connect() as con:
        try:
            _attach(con, home.published_file, "published", "(READ_ONLY)")
        except duckdb.IOException as error:
            if not _is_locked(error):
                raise
            # Someone has opened it as DuckDB does by default, for writing. That must not stop us.
            folder = scratch.enter_context(TemporaryDirectory())
            _attach(con, Path(shutil.copy(home.published_file, folder)), "published", "(READ_ONLY)")
        _prepare(con, read_only=True)
        yield con


@contextmanager
def latest_state(home: HomeFolder) -> Iterator[DuckDBPyConnection]:
    """For reading what is stored, built or not: the store if it is free, or else the published copy."""
    with ExitStack() as stack:
        try:
            con = stack.enter_context(writing(home, wait=not home.published_file.exists()))
        except StoreBusyError:
            log.info("Another command is writing. This shows what the last build published.")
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


def publish(
    con: DuckDBPyConnection, home: HomeFolder, meanwhile: Callable[[], object] = lambda: None
) -> None:
    """Replaces the readers' copy with the store as it is now. After an error, `con` has no store.

    Readers get the store's own file, at once, and the writers go on with a copy. `meanwhile` is called
    while that is made.
    """
    name = home.store_file.stem
    # Closing the gaps that deleted rows left can wait for the next checkpoint.
    con.execute("SET max_vacuum_tasks = 0; CHECKPOINT; RESET max_vacuum_tasks")
    con.execute(f"ATTACH IF NOT EXISTS ':memory:' AS elsewhere; USE elsewhere; DETACH {name}")
    # A reader's lock keeps anyone from writing to the file until it has been copied.
    _attach(con, home.store_file, "guard", "(READ_ONLY)")
    is_linked = replace_with_link(home.published_file, home.store_file)
    if is_linked:
        with ThreadPoolExecutor(1) as other_core:
            copying = other_core.submit(unshare, home.store_file)
            meanwhile()
            copying.result()
    con.execute("USE elsewhere; DETACH guard")
    if not is_linked:
        # Windows cannot copy a file that DuckDB has open.
        replace_with_copy(home.published_file, home.store_file)
        meanwhile()
    _attach(con, home.store_file, name)
    con.execute("DETACH elsewhere")


def _attach(con: DuckDBPyConnection, file: Path, name: str, options: str = "") -> None:
    path = str(file).replace("'", "''")
    con.execute(f"ATTACH '{path}' AS {name} {options}; USE {name}")


def _is_locked(error: Exception) -> bool:
    return "lock" in str(error).split()


def _prepare(con: DuckDBPyConnection, read_only: bool) -> None:
    con.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
    with transaction(con):
        migrate(con, read_only)


def _create_store(home: HomeFolder) -> None:
    if home.published_file.exists():
        log.warning("%s is missing. Starting again from the published copy.", home.store_file)
        replace_with_copy(home.store_file, home.published_file)
        return
    partial = home.store_file.with_name("new.duckdb")
    for leftover in partial.parent.glob("new.duckdb*"):
        leftover.unlink()
    with duckdb.connect(partial, config={"storage_compatibility_version": "latest"}) as con:
        with transaction(con):
            create_schema(con)
        con.execute("CHECKPOINT")
    partial.replace(home.store_file)


@contextmanager
def _writer_lock(home: HomeFolder, wait: bool) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(home.store_file.with_name("writer.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise StoreBusyError(f"Another command is writing to {home.path}. Try again later.") from None
        log.info("Waiting for another command that is writing to %s ...", home.path)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def storage_errors(file: Path) -> Iterator[None]:
    """Turns DuckDB's trouble with a file into a sentence."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        cause = str(error).partition("\n")[0]
        raise PolarityError(f"{cause} Free some memory or disk space, and run the command again.") from None
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        if _is_locked(error):
            advice = "Close the program that has it open; open polarity.duckdb with read_only=True instead."
        else:
            advice = "Check the disk's free space and run the command again."
        raise PolarityError(f"Could not use {file}: {error}\n{advice}") from None
