"""Attaches DuckDB files, and replaces one in a single step, so that a kill leaves the old or the new."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection


def attach(con: DuckDBPyConnection, file: Path, name: str, *, read_only: bool = False) -> None:
    path = str(file).replace("'", "''")
    con.execute(f"ATTACH '{path}' AS {name} (TYPE duckdb{', READ_ONLY' * read_only})")


def log_of(file: Path) -> Path:
    """DuckDB's write-ahead log for a file."""
    return file.with_name(f"{file.name}.wal")


def replace_with_copy(target: Path, source: Path) -> None:
    with replacing(target) as partial:
        shutil.copyfile(source, partial)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write, which becomes the target if no error is raised."""
    target = target.resolve()
    partial = target.with_name(f".{target.name}.partial")
    _remove(partial)
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        # The old file's log must not be replayed onto the new one.
        log_of(target).unlink(missing_ok=True)
        partial.replace(target)
    finally:
        _remove(partial)


def _remove(file: Path) -> None:
    file.unlink(missing_ok=True)
    log_of(file).unlink(missing_ok=True)
