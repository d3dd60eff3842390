"""Writes a file that the user named: whole or not at all, and never over a home's own files."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder


def output_path(path: Path) -> Path:
    """Where the file will be, with links followed. Call it first, so that no work is done in vain."""
    target = path.expanduser().resolve()
    if not target.parent.is_dir():
        raise PolarityError(f"There is no folder {target.parent}. Create it, or name another file.")
    if target.exists() and not target.is_file():
        raise PolarityError(f"{target} is not a regular file. Name a file to write.")
    for home in filter(HomeFolder.exists, map(HomeFolder, target.parents)):
        own = (home.settings_file, home.published_file, home.store_file.parent, home.dagster_folder)
        # In lower case for file systems that ignore case, and without the suffix of DuckDB's log.
        first = target.relative_to(home.path).parts[0].lower().removesuffix(".wal")
        if first in [each.name for each in own]:
            raise PolarityError(f"{target} is one of the home's own files. Name another.")
    return target


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A place to write to, which replaces the file only if all went well."""
    target = output_path(path)
    with TemporaryDirectory(prefix=".polarity-", dir=target.parent) as folder:
        partial = Path(folder, target.name)
        yield partial
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
