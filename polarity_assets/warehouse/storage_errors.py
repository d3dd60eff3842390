"""Turns DuckDB's trouble with one of a home's files into the cause and the way back."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.whole_files import log_of

# DuckDB raises these under several classes, its base class among them, so only the text tells them apart.
_DAMAGE = re.compile(
    "Corrupt database file|not a valid DuckDB database|Could not read enough bytes|Serialization Error"
)
_IN_USE = re.compile("Could not set lock|Unique file handle conflict|used by another process")
_READ_ONLY = re.compile("Permission denied|Read-only file system")
_LOG = re.compile("replaying WAL|Corrupt WAL|WAL does not match")


class DamagedFileError(PolarityError):
    """A DuckDB file is cut short or overwritten."""


def is_in_use(error: Exception) -> bool:
    return bool(_IN_USE.search(str(error)))


@contextmanager
def storage_errors(file: Path) -> Iterator[None]:
    """`file` is a home's store or its published copy."""
    try:
        yield
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        if isinstance(error, duckdb.OutOfMemoryException):
            message = f"{cause} Free some memory or disk space, and run the command again."
        elif _LOG.search(cause):
            message = (
                f"{log_of(file)} is damaged, or is another file's log ({cause}). Move it away and run the "
                "command again. Then repeat the last import, which may have been in it."
            )
        elif _DAMAGE.search(cause):
            raise DamagedFileError(f"{file} is damaged ({cause}). {_way_back(file)}") from None
        elif is_in_use(error):
            message = (
                f"Another program has {file} open ({cause}). Close it, and let it open "
                "polarity.duckdb with read_only=True instead."
            )
        elif _READ_ONLY.search(cause):
            message = (
                f"You lack the permission to use {file} ({cause}). Get it, or work on a copy of the home."
            )
        elif "No space left" in cause or "File too large" in cause or "quota" in cause:
            message = (
                f"Could not write {file}: {cause}\nCheck the disk's free space and run the command again."
            )
        elif isinstance(error, duckdb.IOException | duckdb.TransactionException | duckdb.FatalException):
            message = f"Could not use {file}: {cause}\nRemove that cause, and run the command again."
        else:
            raise
        raise PolarityError(message) from None


def _way_back(file: Path) -> str:
    if file == (home := HomeFolder(file.parent)).published_file and home.store_file.exists():
        return "It is only a copy of the store: move it away, and `polarity build` writes it again."
    if file == (home := HomeFolder(file.parent.parent)).store_file and home.published_file.exists():
        return (
            "Put a backup in its place, or move it away: the next command then starts again from "
            f"{home.published_file.name}, and only what was imported since the last build must be repeated."
        )
    return "Put a backup in its place, or move it away and import your files again."
